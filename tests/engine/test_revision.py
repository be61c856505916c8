from dataclasses import replace

import pytest

from tests.scenarios import generate, shipped
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Drill, Pose, Role, Team, World
from xolemas_core.model.level_change import LevelChange


def moves(game):
    return [list(board.values()) for board in game.trace]


@pytest.mark.parametrize("seed", range(40))
def test_agents_that_swap_names_play_the_same_game_and_lose_nothing(seed):
    old = parse_scenario(generate(seed)[0])
    names = [agent.name for agent in old.agents]
    agents = tuple(replace(agent, name=names[index - 1]) for index, agent in enumerate(old.agents))
    revision = LevelChange(old, old.with_level(agents=agents))
    new, losses = revision.scenario()
    assert losses == []
    assert (
        moves(play(new))
        == moves(play(new, revision.team(Team(old.coaching.saps))))
        == moves(play(old))
    )


@pytest.mark.parametrize("seed", range(40))
def test_what_is_left_after_removing_an_agent_can_be_saved_and_read(seed):
    old = parse_scenario(generate(seed)[0])
    for gone in old.agents:
        if gone.role is Role.BYSTANDER or len(old.level.agents_with_role(gone.role)) > 1:
            new, losses = LevelChange(
                old, old.with_level(agents=tuple(a for a in old.agents if a is not gone))
            ).scenario()
            assert parse_scenario(scenario_text(new)) == new
            assert bool(losses) == bool(old.coaching.team.of(gone.name))


def test_a_drill_that_a_smaller_board_has_no_room_for_is_named_as_lost():
    old = shipped("flush-it-out")
    old = old.with_coaching(
        drills=(
            Drill("Low", old.level.start | {"hunter": Pose(5, 28)}),
            Drill("Usual", old.level.start),
        )
    )
    new, losses = LevelChange(old, old.with_level(world=World(30, 25))).scenario()
    assert (losses, [drill.name for drill in new.coaching.drills]) == (
        ["the drill “Low”"],
        ["Usual"],
    )
