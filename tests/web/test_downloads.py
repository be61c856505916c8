"""A visitor's games: keeping them, downloading them, and reading them in the app."""

import zipfile

import pytest

from tests.driver import drop
from tests.scenarios import shipped
from tests.web.games import field
from xolemas_core.files.recording import holds_recordings, load_played_games, played_game_text
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.game.playing_teams import play
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import InputError, PlayedGame
from xolemas_core.model.paces import USUAL_PACE

pytestmark = pytest.mark.slow

NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }});"


def test_one_click_saves_all_games_and_the_app_takes_them(visit, tmp_path, xolemas, open_window):
    scenario = shipped("museum-heist")
    visitor = visit(scenario)
    visitor.page.get_by_label("Your name").fill("Zoë 狐")
    for level in ("Easy", "Normal", "Hard"):
        visitor.click(level)
        visitor.play(["N", None, "W", None, None, None], USUAL_PACE)
    visitor.reload()
    assert visitor.text("download") == "Download your 3 games"
    file = visitor.download(tmp_path)
    assert (file.name, holds_recordings(file)) == ("museum-heist-zoë-狐.zip", True)

    games = load_played_games(file, scenario, "", "", overrides_file=False)
    assert [one.name for one in games] == ["Zoë 狐 1, Easy", "Zoë 狐 2, Normal", "Zoë 狐 3, Hard"]
    assert {one.double_name for one in games} == {"Zoë 狐 as thief"}
    assert len({one.game.trace[0] for one in games}) == 3, "each game has another start"
    for one in games:
        resumed = SteppedGame.resumed(scenario, scenario.coaching.team, 0, one.game, 6)
        assert resumed.game.trace == one.game.trace
    xolemas("capture", "museum-heist", file, "--agent", "thief", "-o", tmp_path / "double.json")
    assert (tmp_path / "double.json").is_file()
    app = open_window(shipped_scenarios()["museum-heist"])
    drop(app, file)
    assert [one.game for one in app.state.scenario.attachments.games] == [one.game for one in games]


def test_games_are_compared_with_the_best_and_can_be_deleted(visit):
    zones = [{"name": "exit", "area": [12, 6, 1, 1]}]
    visitor = visit(field(zones=zones, prey_wins={"reach": "exit"}))
    visitor.click("Play", "#title-card")
    records = []
    for waits in (1, 0, 4):
        visitor.play(["stay"] * waits + ["E", None], USUAL_PACE)
        visitor.wait(1.4)
        records.append(visitor.text("record"))
        visitor.press("Enter")
    assert records == ["", "That is your best on Normal!", "Your best on Normal: won in 0.3 s."]
    visitor.page.once("dialog", lambda dialog: dialog.accept())
    visitor.click("Delete games")
    visitor.reload()
    assert not visitor.page.locator("#download").is_visible()


def test_without_storage_the_page_says_so_and_still_downloads(visit, tmp_path):
    visitor = visit(field(), script=NO_STORAGE)
    visitor.play(["E", None], USUAL_PACE)
    assert visitor.last_game(tmp_path)["turns"] == 2
    assert visitor.page.locator("#unsafe").is_visible()


def test_another_levels_games_and_damaged_ones_are_not_offered(visit):
    first = visit(field())
    first.play(["E", None], USUAL_PACE)
    first.press("n")
    other = visit(field(turns=9))
    first.page.goto(other.url)
    first.url, own = other.url, first.url
    first.faults.clear()  # going there was a request
    first.reload()
    assert not first.page.locator("#download").is_visible()
    first.page.evaluate("for (const key of Object.keys(localStorage)) localStorage[key] = '[1'")
    first.url = own
    first.page.goto(own)
    first.reload()
    assert not first.page.locator("#download").is_visible()


def zipped(path, **files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def recording_of(scenario):
    game = play(scenario, scenario.coaching.team, 0)
    return played_game_text(PlayedGame.of("one", game, "prey", "Ann"))


def test_a_zip_file_may_have_folders_and_other_files(tmp_path):
    scenario = field(turns=3)
    files = {"games/a.json": recording_of(scenario), "__MACOSX/._a.json": "\0", "notes.txt": "hi"}
    (game,) = load_played_games(zipped(tmp_path / "a.zip", **files), scenario, "prey", "")
    assert (game.player, game.game.turns) == ("Ann", 3)
    assert list(tmp_path.iterdir()) == [tmp_path / "a.zip"]


@pytest.mark.parametrize(
    ("files", "damage", "words"),
    [
        ({"a.txt": "a"}, None, "a.zip: this ZIP file has no JSON files"),
        ({"b.json": "{"}, None, r"a.zip.b.json: line 1.*not valid JSON"),
        ({"b.json": 2**26 + 1}, None, "a.zip: unpacked, it is larger than the limit of 64 MB"),
        ({"b.json": 999}, lambda data: data[:-9], "a.zip: this ZIP file is damaged"),
        ({"b.json": 999}, lambda data: data[:38] + b"xx" + data[40:], "a.zip.* is damaged"),
    ],
)
def test_a_bad_zip_file_is_refused_with_its_cause(tmp_path, files, damage, words):
    texts = {name: " " * one if isinstance(one, int) else one for name, one in files.items()}
    path = zipped(tmp_path / "a.zip", **texts)
    if damage:
        path.write_bytes(damage(path.read_bytes()))
    assert not holds_recordings(path)
    with pytest.raises(InputError, match=words):
        load_played_games(path, field(), "prey", "")
