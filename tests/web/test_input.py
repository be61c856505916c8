"""Keys, touches and pauses."""

import pytest

from tests.scenarios import hunter, prey, shipped
from tests.web.games import corridors, field, moves_of
from tests.web.visitor import FLAT, SCREENS, UPRIGHT
from xolemas_core.model import Action
from xolemas_core.model.paces import USUAL_PACE

pytestmark = pytest.mark.slow

EVERY_ACTION = [action.value for action in Action]


def test_the_player_runs_on_and_a_turn_that_is_pressed_early_waits_for_its_corner(visit, tmp_path):
    visitor = visit(corridors())
    visitor.play(["E", "S", None, None, None, None, None, "W", "stay", None], USUAL_PACE)
    moves = ["E", "E", "E", "E", "S", "S", "stay", "W", "stay", "stay"]
    assert moves_of(visitor.last_game(tmp_path)) == moves


def test_turn_by_turn_a_step_into_a_wall_costs_no_turn(visit, tmp_path):
    visitor = visit(corridors(speed=50))
    visitor.choose("Pace", "Turn by turn")
    visitor.press("N")
    assert visitor.text("caption") == "You cannot go that way."
    visitor.press("E", "d", "S", "a")
    visitor.wait(2)
    assert visitor.text("time") == "194 turns"
    assert moves_of(visitor.last_game(tmp_path)) == ["E", "E", "W"]


def test_two_arrows_at_once_go_diagonally(visit, tmp_path):
    visitor = visit(field())
    visitor.page.keyboard.down("ArrowUp")
    visitor.wait(0.02, frames=2)
    visitor.page.keyboard.down("ArrowLeft")
    visitor.wait(0.3, frames=6)
    assert moves_of(visitor.last_game(tmp_path)) == ["NW", "NW"]


@pytest.mark.parametrize("screen", SCREENS)
def test_every_action_has_a_key_and_a_button(visit, tmp_path, screen):
    scenario = field(prey([10, 6], actions=EVERY_ACTION), hunter([0, 0], brain="still"))
    visitor = visit(scenario, screen=SCREENS[screen])
    visitor.click("Play", "#title-card")

    def tap(action):
        box = visitor.page.locator(f'#pad [data-action="{action}"]').bounding_box()
        assert min(box["width"], box["height"]) >= 44
        visitor.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    visitor.play(EVERY_ACTION, USUAL_PACE, None if screen == "desktop" else tap)
    assert visitor.page.locator("#pad").is_visible() == (screen != "desktop")
    assert moves_of(visitor.last_game(tmp_path)) == EVERY_ACTION


def test_a_swipe_turns_a_tap_waits_and_the_pad_has_only_the_players_actions(visit, tmp_path):
    visitor = visit(corridors(), screen=UPRIGHT)
    visitor.click("Play", "#title-card")
    assert visitor.page.locator("#pad button:visible").count() == 5
    browser = visitor.context.new_cdp_session(visitor.page)

    def swipe(move):
        dx, dy = Action(move).step
        for kind, part in (("touchStart", 0), ("touchMove", 40), ("touchMove", 80)):
            finger = {"x": 200 + dx * part, "y": 300 + dy * part + dx * part / 2}
            browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    visitor.play(["S", None, "E", "stay", None], USUAL_PACE, swipe)
    assert moves_of(visitor.last_game(tmp_path)) == ["S", "S", "E", "stay", "stay"]


@pytest.mark.parametrize(
    "leaving",
    [
        "dispatchEvent(new Event('blur'))",
        "Object.defineProperty(document, 'hidden', {value: true});"
        "document.dispatchEvent(new Event('visibilitychange'))",
        "document.getElementById('pause').click()",
    ],
    ids=["elsewhere", "hidden", "button"],
)
def test_a_paused_game_stands_still_until_the_next_key(visit, tmp_path, leaving):
    visitor = visit(field())
    visitor.play(["E", None], USUAL_PACE)
    visitor.page.evaluate(leaving)
    assert not visitor.wait(1)
    assert visitor.text("caption") == "Paused. Press an arrow key to go on."
    visitor.press("S")
    visitor.wait(1 / USUAL_PACE)
    assert moves_of(visitor.last_game(tmp_path)) == ["E", "E", "S"]


def test_typing_a_name_moves_nobody_and_a_click_leaves_the_keys_with_the_game(visit, tmp_path):
    visitor = visit(field())
    visitor.page.get_by_label("Your name").press_sequentially("sad wasp n")
    visitor.wait(1)
    assert visitor.phase == "title"
    visitor.page.get_by_role("switch").click()
    visitor.play(["E", "stay"], USUAL_PACE)
    assert visitor.page.get_by_role("switch").is_checked()
    game = visitor.last_game(tmp_path)
    assert (game["played"]["player"], moves_of(game)) == ("sad wasp n", ["E", "stay"])


def test_keys_do_not_play_behind_the_options_of_a_small_screen(visit):
    visitor = visit(field(), screen=UPRIGHT)
    visitor.play(["E", None], USUAL_PACE)
    visitor.click("Options and your games")
    visitor.press("S", "Escape")
    assert visitor.phase == "paused"
    assert not visitor.page.locator("#options").is_visible()


def test_it_runs_on_the_browsers_own_clock(visit):
    visitor = visit(field(turns=3), has_real_clock=True)
    visitor.page.keyboard.press("ArrowRight")
    assert visitor.page.wait_for_selector("#headline").text_content() == "You win!"


@pytest.mark.parametrize(
    ("screen", "width", "height"), [(UPRIGHT, 320, 568), (FLAT, 667, 320)], ids=["upright", "flat"]
)
def test_all_controls_fit_a_small_phone_and_lie_apart(visit, screen, width, height):
    size = {"viewport": {"width": width, "height": height}}
    visitor = visit(shipped("black-sheep"), screen=screen | size)
    visitor.click("Play", "#title-card")
    shown = visitor.page.locator("button:visible, #board, #time, #left")
    boxes = shown.evaluate_all("(all) => all.map((one) => one.getBoundingClientRect().toJSON())")
    assert len(boxes) == 21
    for at, box in enumerate(boxes):
        assert 0 <= box["left"] < box["right"] <= width
        assert 0 <= box["top"] < box["bottom"] <= height
        for other in boxes[:at]:
            across = min(box["right"], other["right"]) - max(box["left"], other["left"])
            down = min(box["bottom"], other["bottom"]) - max(box["top"], other["top"])
            assert min(across, down) < 0.5
