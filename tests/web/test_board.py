"""What the page paints and says."""

import math
from dataclasses import replace
from io import BytesIO
from itertools import pairwise, product

import numpy as np
import pytest
from PIL import Image, ImageColor

from tests.level_art import sheet, tile_layer, write_map
from tests.scenarios import build, hunter, prey, shipped
from tests.web.games import check_against_engine, content_of, field
from tests.web.visitor import DESKTOP, SCREENS, UPRIGHT
from xolemas_core.export.targets import PAGE
from xolemas_core.export.web.page import web_page
from xolemas_core.model import FrozenMap, ImportSource
from xolemas_core.model.appearance import Appearance
from xolemas_core.model.paces import USUAL_PACE
from xolemas_core.model.rule_wording import reason_words
from xolemas_core.pictures.palettes import DARK_PALETTE, LIGHT_PALETTE

pytestmark = pytest.mark.slow

# Notes the figures and the words of the board's latest frame, as [x, y, half width, half height].
SPY = """
window.painted = {figures: [], words: []};
for (const call of ["clearRect", "drawImage", "fillText"]) {
  const original = CanvasRenderingContext2D.prototype[call];
  CanvasRenderingContext2D.prototype[call] = function (...values) {
    const {a, b, e, f} = this.getTransform(), side = Math.hypot(a, b);
    if (this.canvas.id !== "board") return original.apply(this, values);
    if (call === "clearRect") painted = {figures: [], words: []};
    if (call === "drawImage" && side > 8) painted.figures.push([e, f, side / 2, side / 2]);
    if (call === "fillText") {
      const [text, x, y] = values;
      painted.words.push([x * a, y * a, this.measureText(text).width * a / 2, 7 * a, text]);
    }
    return original.apply(this, values);
  };
}
"""
HOSTILE = (
    "</script><script>document.title = 'taken'</script>",
    "<!-- <img src=x onerror=alert(1)> \"'`${1} {{script}} &amp;",
    "__proto__",
    "one\u2028two \u202eمرحب",
    "W" * 3000,
)


def painted(visitor):
    return visitor.page.evaluate("painted")


def share_in(visitor, colour):
    """The share of the board's pixels that have about this colour."""
    image = Image.open(BytesIO(visitor.page.locator("#board").screenshot())).convert("RGB")
    return (np.abs(np.asarray(image, int) - ImageColor.getrgb(colour)).max(axis=2) < 4).mean()


@pytest.mark.parametrize("screen", ["desktop", "upright"])
def test_thoughts_give_the_reasons_of_the_rules_and_no_words_cover_a_character(visit, screen):
    scenario = shipped("museum-heist")
    visitor = visit(scenario, screen=SCREENS[screen], script=SPY)
    visitor.click("Watch", "#title-card")
    visitor.wait(0.1)
    assert "patrolling" not in visitor.text("cast")
    visitor.page.get_by_role("switch").click()
    said, rules = set(), set()
    for _ in range(40):
        visitor.wait(0.24, frames=1)
        frame = painted(visitor)
        for word, figure in product(frame["words"], frame["figures"]):
            assert any(abs(word[at] - figure[at]) >= word[at + 2] + figure[at + 2] for at in (0, 1))
        said |= {word[-1] for word in frame["words"]}
        rules |= set(visitor.page.locator("#cast .rule").all_text_contents())
    assert {"Ada · patrolling", "thief · going for its goal"} <= said
    own = (scenario.rules_for(agent.name) for agent in scenario.agents)
    sentences = {reason_words(scenario.level, rule) for some in own for rule in some}
    assert len(rules - {""}) > 1
    assert "Because it sees the thief." in rules
    assert rules - {""} <= sentences


@pytest.mark.parametrize("speed", [70, 30])
def test_a_character_of_any_speed_moves_evenly(visit, speed):
    scenario = field(prey([20, 12], brain="still"), hunter([0, 12], brain="chase", speed=speed))
    visitor = visit(scenario, script=SPY, reduced_motion="reduce")
    visitor.click("Watch", "#title-card")
    places = []
    for _ in range(30):
        visitor.wait(0.05, frames=1)
        places.append(min(painted(visitor)["figures"]))
    cell = 2 * places[0][2] / 1.08
    for one, other in pairwise(places):
        assert (other[0] - one[0]) / cell == pytest.approx(0.05 * USUAL_PACE * speed / 100, 0.01)
        assert other[1] == pytest.approx(one[1]), "with less motion, nobody hops"


def test_a_character_that_crosses_a_wrapping_edge_shows_on_both_sides(visit):
    world = {"width": 9, "height": 6, "edges": "wrap"}
    visitor = visit(field(prey([0, 1]), hunter([4, 4], brain="still"), world=world), script=SPY)
    visitor.play(["W"], USUAL_PACE)
    left, middle, right = sorted(figure[0] for figure in painted(visitor)["figures"])
    assert (left + right) / 2 == pytest.approx(middle, abs=1)


def test_under_fog_a_hunter_shows_only_once_it_is_seen(visit):
    visitor = visit(field(prey([2, 6], sight=4), hunter([12, 6], brain="still")), script=SPY)
    assert len(painted(visitor)["figures"]) == 1
    visitor.play(["E", *[None] * 6], USUAL_PACE)
    assert len(painted(visitor)["figures"]) == 2


def test_on_a_large_level_the_camera_keeps_the_player_in_view_at_a_sharp_size(visit):
    world = {"width": 256, "height": 256}
    scenario = field(prey([9, 9]), hunter([200, 200], brain="still"), world=world)
    visitor = visit(scenario, screen=UPRIGHT, script=SPY)
    visitor.press("SE")
    board = visitor.page.locator("#board")
    width, height, shown = board.evaluate("(it) => [it.width, it.height, it.clientWidth]")
    assert width == 2 * shown
    for _ in range(8):
        visitor.wait(1)
        ((x, y, reach, _),) = painted(visitor)["figures"]
        assert reach >= 20
        assert math.dist((x, y), (width / 2, height / 2)) < min(width, height) / 2


def test_the_colours_are_the_apps_and_follow_the_system_until_they_are_chosen(visit):
    visitor = visit(field(), color_scheme="light")
    visitor.click("Play", "#title-card")
    assert share_in(visitor, LIGHT_PALETTE["board"]) > 0.5
    visitor.click("Dark colours")
    visitor.reload()
    visitor.click("Play", "#title-card")
    assert share_in(visitor, DARK_PALETTE["board"]) > 0.5


def test_art_and_sprites_are_in_the_page_but_their_paths_are_not(visit, tmp_path):
    (folder := tmp_path / "secret-project").mkdir()
    tiles = Image.new("RGB", (16, 8), "#000080")
    tiles.paste("#ff00ff", (8, 0, 16, 8))
    tiles.save(folder / "sheet.png")
    level = write_map(folder / "map.tmj", [tile_layer(np.ones((6, 9), int))], [sheet()], (9, 6))
    looks = {
        "prey": Appearance(sprite=f"{folder / 'sheet.png'}#xywh=8,0,8,8"),
        "hunter": Appearance(sprite=str(folder / "gone.png")),
    }
    scenario = build(prey([1, 1]), hunter([7, 4])).with_attachments(
        source=ImportSource(str(level), tile=(8, 8)), appearances=FrozenMap(looks)
    )
    visitor = visit(scenario, color_scheme="dark")
    visitor.click("Play", "#title-card")
    assert share_in(visitor, "#01017a") > 0.5
    assert 0.01 < share_in(visitor, "#ff00ff") < 0.03
    page = web_page(scenario, scenario.coaching.team)
    assert page.notes[0] == "“hunter” has its usual figure, as gone.png could not be read."
    assert "secret-project" not in f"{page.files[PAGE]}{content_of(page.files[PAGE])}"

    (folder / "sheet.png").unlink()
    notes = web_page(scenario, scenario.coaching.team).notes
    assert any(note.startswith("The page shows the level without its art") for note in notes)


@pytest.mark.parametrize("screen", [DESKTOP, UPRIGHT], ids=["desktop", "upright"])
def test_names_stay_text(visit, tmp_path, screen):
    first, second, *others = HOSTILE
    hunters = (
        hunter(
            [3 * at, 0], name, moods=[first, second], sight=20, tactics=["chase"], senses=["paths"]
        )
        for at, name in enumerate([second, *others])
    )
    scenario = field(
        prey([10, 6], first),
        *hunters,
        zones=[{"name": others[-1], "area": [0, 12, 2, 1]}],
        items=[{"kind": second, "signal": first, "at": [[11, 6]]}],
        coaching=[{"agent": second, "when": {}, "action": "chase", "become": second}],
        prey_wins={"collect": "all", "reach": others[-1]},
    )
    scenario = replace(scenario, name=" ".join(HOSTILE))
    visitor = visit(scenario, screen=screen)
    elements = visitor.page.locator("script, img").count()
    visitor.click("Hard")
    visitor.press("t")
    visitor.play(["E", None, None], USUAL_PACE)
    assert visitor.page.title() == visitor.page.locator("h1").text_content() == scenario.name
    assert visitor.page.locator("#cast .name").all_text_contents() == list(HOSTILE[1:])
    assert first in visitor.text("goal")
    assert visitor.page.locator("script, img").count() == elements == 4
    assert (
        visitor.page.evaluate("document.documentElement.scrollWidth") == screen["viewport"]["width"]
    )
    assert visitor.page.locator("#board").bounding_box()["height"] > 250
    check_against_engine(scenario, visitor.last_game(tmp_path))
