"""The page as a file: its size, its policy and its difficulties. These need no browser."""

import json
from dataclasses import replace

import pytest

from tests.exports.runtimes import NODE_MODULES, output_of, require
from tests.mazes import braided
from tests.scenarios import build, hunter, prey, shipped
from tests.web.games import content_of, field
from xolemas_core.export.runtime_data import describe
from xolemas_core.export.targets import PAGE
from xolemas_core.export.web.difficulties import difficulties_for, saved_teams
from xolemas_core.export.web.page import web_page
from xolemas_core.export.web.page_source import SOURCE, page_script
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.model import FrozenMap, Role

pytestmark = pytest.mark.slow


def page_of(scenario, **more):
    return web_page(scenario, scenario.coaching.team, **more)


def slowed(scenario, share):
    hunters = scenario.level.agents_with_role(Role.HUNTER)
    return replace(scenario.coaching.team, hesitate=FrozenMap((one.name, share) for one in hunters))


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_page_without_art_is_under_300_kb(name):
    assert len(page_of(shipped(name)).files[PAGE]) < 300_000


def test_so_is_that_of_a_maze_of_255_by_255_cells():
    hunters = (hunter([1, y], f"h{y}", brain="chase-path") for y in (101, 201, 251))
    assert (
        len(
            page_of(build(prey([1, 1]), *hunters, world={"map": braided(1, 127, 127, 900)})).files[
                PAGE
            ]
        )
        < 300_000
    )


def test_the_same_seed_gives_the_same_page_which_may_load_nothing():
    html = page_of(shipped("pellet-run"), seed=3).files[PAGE]
    assert (
        html
        == page_of(shipped("pellet-run"), seed=3).files[PAGE]
        != page_of(shipped("pellet-run")).files[PAGE]
    )
    assert b"default-src 'none'; script-src 'sha256-" in html
    assert b"unsafe-" not in html
    assert "://" not in f"{html.decode()}{page_script()}"
    assert html.count(b"</script") == 3


def test_the_source_never_turns_text_into_markup():
    for path in SOURCE.glob("*.js"):
        assert "HTML(" not in (text := path.read_text("utf-8"))
        assert "erHTML" not in text


def test_the_designers_newest_teams_are_the_difficulties_of_a_prey():
    scenario = shipped("museum-heist")
    shares = {"Easy, made to lose 71%": 0.1, "Easy, made to lose 69%": 0.5, "Easygoing": 0.9}
    shares |= {"Normal, made to lose 40%": 0.25, "Hard, made to lose 10%": 0.125}
    teams = FrozenMap((name, slowed(scenario, share)) for name, share in shares.items())
    scenario = scenario.with_attachments(teams=teams)
    page = page_of(scenario)
    content = content_of(page.files[PAGE])
    assert page.notes == ["Visitors play against your saved teams on Easy, Normal and Hard."]
    expected = {"easy": 0.5, "normal": 0.25, "hard": 0.125, "original": 0}
    for choice, (name, share) in zip(
        content["difficulties"]["prey"], expected.items(), strict=True
    ):
        pairs = zip(content["data"]["agents"], choice["changes"]["agents"], strict=True)
        data = describe(scenario, slowed(scenario, share))
        assert choice["name"] == name
        assert [usual | own for usual, own in pairs] == json.loads(json.dumps(data["agents"]))
        assert "%" not in choice["words"], "a rate was measured for another player, if at all"
    hunters_choices = difficulties_for(
        Role.HUNTER, scenario, scenario.coaching.team, saved_teams(scenario)
    )
    assert [[one.hesitate for one in choice.scenario.agents] for choice in hunters_choices] == [
        [share, 0, 0, 0] for share in (0.35, 0.15, 0)
    ]


def test_a_team_that_hesitates_already_is_slowed_further():
    scenario = shipped("museum-heist")
    choices = difficulties_for(Role.PREY, scenario, slowed(scenario, 0.5), {})
    shares = [one.scenario.played_by(one.team).agent("Ada").hesitate for one in choices]
    assert shares == pytest.approx([0.675, 0.575, 0.5])


def test_where_no_opponent_moves_the_clock_makes_the_difference():
    scenario = field(prey([1, 1], brain="still"), hunter([5, 5]))
    choices = difficulties_for(Role.HUNTER, scenario, scenario.coaching.team, {})
    assert [one.tempo for one in choices] == [0.7, 1, 1.4]


def test_a_visitor_is_told_of_alarms_and_slow_ground():
    hazards = content_of(page_of(shipped("museum-heist")).files[PAGE])["words"]["hazards"]
    assert hazards == "Each diamond that is taken sets off “alarm”. The dashed ground is slow."
    assert content_of(page_of(field()).files[PAGE])["words"]["hazards"] == ""


def test_the_pages_source_agrees_with_its_types():
    require("typescript")
    compiler = NODE_MODULES / "typescript" / "bin" / "tsc"
    assert output_of(["node", compiler, "-p", "jsconfig.json"], SOURCE) == ""
