"""The parts of a scenario, the outcome of a game, and the catalogue."""

import pickle
from dataclasses import fields, replace

import pytest

from tests.scenarios import shipped
from xolemas_core.game.playing_teams import play
from xolemas_core.model import (
    Agent,
    Brain,
    Double,
    Level,
    Outcome,
    PlayedGame,
    Pose,
    PreyObjective,
    Role,
    Scenario,
    Sense,
    Tactic,
    Team,
    World,
)
from xolemas_core.model.checkpoint import Checkpoint
from xolemas_core.model.recording_edits import trimmed


def test_an_attachment_changes_the_game_only_if_it_drives_an_agent():
    scenario, double = shipped("flush-it-out"), Double("runner")
    kept = scenario.with_double(double).with_attachments(teams={"old": Team()}).uncoached
    assert kept.game_definition == scenario.game_definition
    driven = scenario.driven("prey", double)
    retrained = driven.with_double(replace(double, is_reinforced=True))
    assert retrained.level == driven.level
    assert retrained.game_definition != driven.game_definition


@pytest.mark.parametrize("part", [part.name for part in fields(Level)])
def test_a_checkpoint_names_every_part_of_the_level_that_differs(part):
    scenario = shipped("flush-it-out")
    changed = {"world": replace(scenario.world, width=99), "agents": scenario.agents[:1]}
    changed["prey_wins"] = PreyObjective(reach="hunter")
    checkpoint = Checkpoint(scenario, 1, 0, ())
    assert not checkpoint.difference(scenario.uncoached)
    assert checkpoint.difference(scenario.with_level(**{part: changed.get(part)}))


def test_only_the_stretch_that_ends_in_the_catch_is_won():
    hunter = Agent("hunter", Role.HUNTER, Brain.CHASE, Pose(0, 0))
    scenario = Scenario(
        Level(World(9, 1), (hunter, Agent("prey", Role.PREY, Brain.STILL, Pose(8, 0))))
    )
    game = play(scenario)
    assert game.outcome == Outcome.caught(game.turns)
    played = PlayedGame.of("one", game, "hunter")
    assert trimmed(scenario, played, 1, 4).game.outcome == Outcome.undecided(3)
    assert str(trimmed(scenario, played, game.turns - 1, game.turns).game.outcome) == (
        "caught in 1 turn"
    )


@pytest.mark.parametrize("row", [*Sense, *Tactic, *Brain], ids=repr)
def test_a_row_of_the_catalogue_has_words_and_is_found_by_its_name_in_files(row):
    assert row.meaning
    assert type(row)(str(row)) is row is pickle.loads(pickle.dumps(row))
