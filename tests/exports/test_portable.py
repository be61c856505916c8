"""The portable source, run as it stands, against the kernels on generated scenarios."""

import random
import runpy
from dataclasses import replace
from functools import cache

import pytest

from tests import mazes
from tests.exports.kinds import random_team, sight_and_signals, tactics
from xolemas_core.export.codes import reading_code
from xolemas_core.export.portable.boards import opponents_of
from xolemas_core.export.portable.paths import nearest_of
from xolemas_core.export.portable.perception import SIGNAL_COUNT, can_see
from xolemas_core.export.portable.senses import sense
from xolemas_core.export.portable.state import REMEMBERED, SEEN
from xolemas_core.export.runtime_data import describe
from xolemas_core.export.runtimes import RUNTIMES
from xolemas_core.export.targets import is_exported
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Contact, Tactic, Team
from xolemas_core.model.catalogue import READINGS

Game = runpy.run_path(RUNTIMES / "python" / "brain.py")["Game"]


def imagine(world, agent, awareness, signals):
    """Gives an agent the mind that a SAP's picture and awareness stand for."""
    quarry = nearest_of(world.grid, agent, agent.x, agent.y, opponents_of(world, agent))
    agent.quarry, agent.quarry_x, agent.quarry_y = quarry.number, quarry.x, quarry.y
    agent.heard = [one in awareness.heard for one in signals] + [False] * SIGNAL_COUNT
    agent.contact = SEEN
    if sight := agent.traits.sight:
        is_visible = can_see(world.grid, sight, agent.x, agent.y, quarry.x, quarry.y)
        drawn = list(Contact).index(awareness.contact)
        agent.contact = drawn if is_visible else min(drawn, REMEMBERED)


def test_every_reading_is_what_the_kernels_sense_in_the_same_picture():
    """The values of an export's features are the kernels' readings of its SAPs' pictures."""
    varied = {}
    for kind, seed in ((kind, seed) for kind in (tactics, sight_and_signals) for seed in range(10)):
        scenario, team = kind(seed)
        fixed = {agent.name: agent.start for agent in scenario.agents if agent.is_fixed}
        team = Team(tuple(replace(sap, picture=sap.picture | fixed) for sap in team.saps))
        game = Game(data=describe(scenario, team))
        for agent in game._world.agents:
            for number, sap in enumerate(team.of(agent.traits.name)):
                game._read(sap.picture)
                imagine(game._world, agent, sap.awareness, scenario.level.signals)
                for feature in agent.traits.features:
                    value = sense(game._world, agent, feature.reading, feature.subject)
                    assert value == feature.values[number], (kind, seed, sap, feature)
                    varied.setdefault(feature.reading, set()).add(value)
    assert [one.name for one in READINGS if len(varied.get(reading_code(one.name), ())) < 2] == []


def turns_of(scenario, team, seed):
    """Plays a game in both, and yields the engine's with the portable world after each turn."""
    recording = play(scenario, team, seed)
    game = Game(recording.trace[0], describe(scenario, team))
    told = [agent.name for agent in scenario.agents if not is_exported(agent)]
    for turn, chosen in enumerate(recording.actions):
        game.step({name: chosen[name] for name in told if name in chosen})
        board = recording.trace[turn + 1].items()
        assert game.board == {name: [x, y, facing.name] for name, (x, y, facing) in board}
        yield recording, turn, game._world
    assert game.is_over


@cache
def maze_with_saps(seed):
    scenario = tactics(seed)[0].with_level(turns=12)
    return scenario, random_team(scenario, random.Random(seed), 30).saps


@pytest.mark.parametrize("tactic", Tactic)
def test_a_tactic_takes_the_steps_that_the_kernels_take(tactic):
    played = 0
    for seed in range(20, 26):
        scenario, saps = maze_with_saps(seed)
        team = Team(tuple({sap.agent: sap for sap in saps if sap.action is tactic}.values()))
        played += len(list(turns_of(scenario, team, seed))) * len(team.saps)
    assert played > 30


def test_agents_see_remember_and_hear_what_they_do_in_the_kernels():
    contacts, heard = set(), set()
    for seed in range(20, 32):
        scenario = mazes.everything(seed).with_level(turns=30)
        team = random_team(scenario, random.Random(seed), 4)
        for recording, turn, world in turns_of(scenario, team, seed):
            for agent in world.agents:
                if not (agent.traits.has_mind and agent.traits.name in recording.trace[turn]):
                    continue
                belief = recording.beliefs[agent.traits.name][turn]
                audible = scenario.level.audible(scenario.agents[agent.number])
                raised = {one for one in audible if agent.heard[scenario.level.signals.index(one)]}
                assert belief.awareness.heard == raised
                assert belief.awareness.contact is list(Contact)[agent.contact]
                if belief.awareness.contact is not Contact.UNKNOWN:
                    assert belief.cell == (agent.quarry_x, agent.quarry_y)
                    assert belief.quarry == world.agents[agent.quarry].traits.name
                contacts.add(belief.awareness.contact)
                heard |= belief.awareness.heard
    assert contacts == set(Contact)
    assert heard
