"""The portable source, run as it stands, against the kernels on generated scenarios."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from tests import mazes
from tests.engine.test_moving import shy_in_front
from tests.exports.kinds import (
    characters,
    crowds,
    described_as_large,
    herds,
    hordes,
    learned_characters,
    objectives,
    random_team,
    scripted_brains,
    sight_and_signals,
    tactics,
    thinkers,
)
from tests.exports.runtimes import python_runtime
from tests.scenarios import build, hunter, prey
from xolemas_core.export.codes import reading_code
from xolemas_core.export.portable.actions import STAY
from xolemas_core.export.portable.boards import barred_step, opponents_of
from xolemas_core.export.portable.matching import is_quarry_standing
from xolemas_core.export.portable.paths import is_within_steps, nearest_of
from xolemas_core.export.portable.perception import SIGNAL_COUNT
from xolemas_core.export.portable.reflexes import action_taken
from xolemas_core.export.portable.senses import sense
from xolemas_core.export.portable.sight import has_clear_line
from xolemas_core.export.portable.state import REMEMBERED, SEEN
from xolemas_core.export.portable.terrain import offset_x, offset_y
from xolemas_core.export.runtime_data import describe
from xolemas_core.export.self_test_cases import SelfTestRecorder
from xolemas_core.game.playing_teams import play
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import Action, Brain, Conditions, Contact, Sense, Tactic, Team
from xolemas_core.model.agent import BRAINS_BY_CHANCE
from xolemas_core.model.catalogue import READINGS
from xolemas_core.model.pickups import pickups, signals_up

Game = python_runtime()["Game"]
OF_OBJECTIVES = {Tactic.HERD, Tactic.ADVANCE, "zone", "quarry_in", "taken"}


def imagine(world, agent, awareness, signals):
    """Gives an agent the mind that a SAP's picture and awareness stand for."""
    quarry = nearest_of(world.grid, agent, agent.x, agent.y, opponents_of(world, agent))
    agent.quarry, agent.quarry_x, agent.quarry_y = quarry.number, quarry.x, quarry.y
    agent.heard = [one in awareness.heard for one in signals] + [False] * SIGNAL_COUNT
    agent.contact = SEEN
    agent.mood = agent.traits.moods.index(awareness.mood) if awareness.mood else 0
    if sight := agent.traits.sight:
        # A picture has no headings, so no cone applies.
        grid, hearing = world.grid, agent.traits.hearing
        dx, dy = offset_x(grid, quarry.x - agent.x), offset_y(grid, quarry.y - agent.y)
        is_visible = is_within_steps(grid, agent, quarry, hearing) or (
            dx * dx + dy * dy <= sight * sight
            and has_clear_line(grid, agent.x, agent.y, quarry.x, quarry.y)
        )
        drawn = list(Contact).index(awareness.contact)
        agent.contact = drawn if is_visible else min(drawn, REMEMBERED)


def test_every_reading_is_what_the_kernels_sense_in_the_same_picture():
    """The values of an export's features are the kernels' readings of its SAPs' pictures."""
    varied = {}
    for kind, seed in product((tactics, sight_and_signals, characters), range(10)):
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


def engine_game(scenario, team, seed):
    """A game of the engine, and the random numbers that a runtime takes in it."""
    if not any(one.hesitate or one.brain in BRAINS_BY_CHANCE for one in scenario.agents):
        return play(scenario, team, seed), []
    key = SelfTestRecorder(scenario, team, seed)
    return key.add_game(key.scattered_start()), key.draws


def turns_of(scenario, team, seed):
    """Plays a game in both, and yields the engine's with the portable world after each turn."""
    recording, draws = engine_game(scenario, team, seed)
    data = (describe, described_as_large)[seed % 2](scenario, team)
    game = Game(recording.trace[0], data, lambda: draws.pop(0) / 2**53)
    for turn in range(recording.turns):
        game.step()
        board = recording.trace[turn + 1].items()
        assert game.board == {name: [x, y, facing.name] for name, (x, y, facing) in board}
        yield recording, turn, game._world
    assert (game.is_over, game.winner, draws) == (True, recording.outcome.winner_name, [])


@cache
def maze_with_saps(seed):
    scenario = tactics(seed)[0].with_level(turns=12)
    patrol = tuple(map(scenario.world.nearest_floor, [(1, 1), (6, 2), (3, 5)]))
    scenario = scenario.with_level(
        agents=tuple(replace(one, patrol=patrol if one.tactics else ()) for one in scenario.agents)
    )
    return scenario, random_team(scenario, random.Random(seed), 30).saps


@cache
def heist_with_saps(seed):
    """With zones to herd to, and a prey that has tactics and an objective."""
    scenario = objectives(seed)[0].with_level(turns=12).with_coaching(rules=()).without_hesitation
    mind = {"brain": Brain.LEARN, "double": "", "tactics": tuple(Tactic), "senses": (Sense.PATHS,)}
    agents = (replace(one, **mind) if one.name == "p0" else one for one in scenario.agents)
    scenario = scenario.with_level(agents=tuple(agents))
    return scenario, random_team(scenario, random.Random(seed), 60).saps


@pytest.mark.parametrize("tactic", Tactic)
def test_a_tactic_takes_the_steps_that_the_kernels_take(tactic):
    played = 0
    for seed in range(20, 26):
        needs_objectives = tactic in (Tactic.HERD, Tactic.ADVANCE)
        scenario, saps = (heist_with_saps if needs_objectives else maze_with_saps)(seed)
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


def count_objectives(level, recording, taken, turn, world, met):
    """Holds the items and their signals against the engine's, and counts what came up in a turn."""
    gone = {number for number, item in enumerate(world.items) if not item.is_left}
    assert gone == {pickup.item for pickup in taken if pickup.turn <= turn + 1}
    met["takes"] += any(pickup.turn == turn + 1 for pickup in taken)
    up = signals_up(level, taken, turn + 1)
    for name in level.item_signals:
        assert (world.heard_until[level.signals.index(name)] > turn + 1) == (name in up)
        met["signal ends"] += up.get(name) == 1
    met["penned"] += bool(level.pen) and len(recording.trace[turn + 1]) < len(recording.trace[turn])
    if world.have_prey_won:
        reach = "escort" if level.escort else "exit" if level.prey_wins.reach else "items"
        met[f"wins by {reach}"] += 1
    for name, action in recording.actions[turn].items():
        one, (x, y, _) = level.agent(name), recording.trace[turn][name]
        cell = level.world.wrap(x + action.step[0], y + action.step[1])
        met["slow step"] += any(action.step) and level.world.slowness(*cell) > 1
        met[one.brain] += bool(level.prey_wins)
        met["shies"] += bool(level.pen) and one.brain is Brain.FLEE and any(action.step)
    for agent in world.agents:
        met["barred"] += agent.is_present and barred_step(world, agent) >= 0
        met["dead end"] += agent.is_present and agent.back > 0 and barred_step(world, agent) < 0
        met["bolts"] += agent.is_present and action_taken(world, agent, STAY) != STAY
        met["waits for a chance"] += agent.impatience > 0


def count_sharing(scenario, team, recording, turn, one, met):
    """Counts the orders that mean something else to an agent than to the one that it is like."""
    if not one.like:
        return
    order = recording.orders[one.name, turn]
    met["own SAPs too" if team.of(one.name) else "shared SAPs only"] += 1
    assert order.target != one.name
    met["itself as target"] += order.target == one.like and not team.of(one.name)
    met["lacks the step"] += isinstance(order.action, Action) and order.action not in one.actions
    met["lacks a patrol"] += order.action is Tactic.PATROL and not one.patrol
    met["lacks sight"] += bool(scenario.agent(one.like).sight) and not one.sight


def count_equal_game(scenario, team, seed, met):
    """Holds a whole game against the kernels', and counts what came up in it."""
    scenario, taken = scenario.played_by(team).without_hesitation, []
    for recording, turn, world in turns_of(scenario, team, seed):
        if scenario.level.zones:
            taken = pickups(scenario.level, recording) if turn == 0 else taken
            count_objectives(scenario.level, recording, taken, turn, world, met)
        for one, agent in zip(scenario.agents, world.agents, strict=True):
            if (order := recording.orders.get((one.name, turn))) is None:
                continue
            assert agent.rule == recording.rules_applied.get((one.name, turn), -1)
            awareness = recording.beliefs[one.name][turn].awareness
            assert list(Contact)[agent.contact] is awareness.contact
            assert agent.mood == (one.moods.index(awareness.mood) if awareness.mood else 0)
            met[order.action] += 1
            count_sharing(scenario, team, recording, turn, one, met)
            if agent.traits.is_tactical and is_quarry_standing(world, agent):
                met["flaws rest"] += any(sap.is_flaw for sap in team.of(one.name))
            if order.action is Tactic.GUARD:
                met["guards a zone"] += order.target in scenario.level.zones_by_name
                met["guards items"] += order.target in scenario.level.item_kinds
            met["gives way"] += agent.yields_to >= 0
            met["comes out"] += agent.comes_out_for >= 0
            met["goes round"] += agent.goes_round >= 0
            met["follows clues"] += bool(agent.clues) and agent.sought >= 0
            met["turns to fit"] += recording.actions[turn][one.name] in ("left", "right") and (
                isinstance(order.action, Tactic)
            )
            if agent.rule >= 0:
                rule = scenario.rules_for(one.name)[agent.rule]
                met["chooses"] += order.action is not rule.actions[0]
                met.update(
                    key
                    for key, unset in Conditions._field_defaults.items()
                    if getattr(rule.when, key) != unset
                )


def test_characters_play_whole_games_as_they_do_in_the_kernels():
    met = Counter()
    for kind, seed in [*product([characters], range(40)), *product([crowds], range(6))]:
        scenario, team = kind(seed)
        count_equal_game(scenario, team, seed, met)
    moves = "gives way", "comes out", "goes round", "follows clues", "turns to fit", "chooses"
    wanted = {*Tactic, *Conditions._fields, *moves} - OF_OBJECTIVES
    assert [key for key in wanted if met[key] < 3] == []


def test_agents_that_are_like_another_play_as_they_do_in_the_kernels():
    met = Counter()
    for seed in range(12):
        scenario, team = hordes(seed)
        count_equal_game(scenario.with_level(turns=25), team, seed, met)
    wanted = "own SAPs too", "shared SAPs only", "itself as target"
    lacks = "lacks the step", "lacks a patrol", "lacks sight"
    assert [key for key in (*wanted, *lacks) if met[key] < 2] == []


def test_a_playbook_is_written_once_for_all_who_share_it():
    pack = [hunter("random", f"h{number}", like="h0") for number in range(1, 4)]
    scenario = build(hunter("random", "h0", **mazes.WISE), *pack, prey("random"))
    saps = random_team(scenario, random.Random(1), 2).saps
    agents = describe(scenario, Team(saps[:3]))["agents"][:4]
    assert [(one["playbook"], len(one["saps"])) for one in agents] == [
        (0, 2),
        (1, 3),
        *[(0, 0)] * 2,
    ]


@pytest.mark.slow
def test_hunters_corner_and_outwit_as_they_do_in_the_kernels():
    met = Counter()
    for seed in range(10):
        scenario, team = thinkers(seed)
        count_equal_game(scenario.with_level(turns=20), team, seed, met)
    assert [key for key in (Tactic.CORNER, Tactic.OUTWIT, "flaws rest") if met[key] < 5] == []


def test_objectives_are_played_for_as_they_are_in_the_kernels():
    met = Counter()
    for kind, seed in [*product([objectives], range(20)), *product([herds], range(12))]:
        scenario, team = kind(seed)
        count_equal_game(scenario.with_level(turns=50), team, seed, met)
    wanted = (
        *OF_OBJECTIVES,
        *(Brain.SEEK, Brain.CAPTURED, "waits for a chance", "shies", "bolts", "penned"),
        *("takes", "signal ends", "wins by items", "wins by exit", "wins by escort"),
        *("guards a zone", "guards items", "slow step", "barred", "dead end"),
    )
    assert [key for key in wanted if met[key] < 2] == []


def test_the_brains_that_stand_in_for_a_player_play_as_they_do_in_the_kernels():
    moves = Counter()
    for seed in range(30):
        scenario, team = scripted_brains(seed)
        for recording, turn, world in turns_of(scenario.with_level(turns=20), team, seed):
            for one, agent in zip(scenario.agents, world.agents, strict=True):
                if recording.actions[turn].get(one.name, Action.STAY) is not Action.STAY:
                    moves.update({agent.brain, one.brain})
    wanted = Brain.RANDOM, Brain.STRAIGHT, Brain.ERRAND, Brain.CUNNING, Brain.LAPS, Brain.MIXED
    assert [brain for brain in wanted if moves[brain] < 20] == []


def test_a_random_brain_answers_even_if_its_random_numbers_never_change():
    scenario = build(hunter([0, 0]), prey([4, 4], brain="random", actions="4-way"))
    game = Game(data=describe(scenario, Team()), random=lambda: 0.0)
    game.step()
    assert game.board["prey"][:2] == [4, 3]


def test_a_prey_that_is_told_what_to_do_bolts_even_as_its_mood_changes():
    sheep = prey([3, 0], brain="learn", moods=["calm", "wary"], bolts=2, **mazes.WISE)
    rule = {"agent": "prey", "when": {}, "action": "wait", "become": "wary"}
    scenario = build(hunter([0, 0], brain="chase"), sheep, coaching=[rule])
    engine, game = SteppedGame(scenario, Team(), 0), Game(data=describe(scenario, Team()))
    for told in ({}, {"prey": Action.W}):
        engine.advance(told)
        game.step(told)
    assert game.board["prey"][:2] == [*engine.game.trace[2]["prey"][:2]] == [4, 0]


def test_learned_characters_play_as_they_do_in_the_kernels():
    met = Counter()
    for seed in range(4):
        count_equal_game(*learned_characters(seed), seed, met)
    assert met["chooses"]


def test_a_shy_hunter_lets_teammates_by_as_it_does_in_the_kernels():
    rows = "#############\n#...........#\n#########.###\n#############"
    for seed, others in enumerate([([8, 1],), ([8, 1], [11, 1])]):
        count_equal_game(shy_in_front(rows, *others), Team(), seed, Counter())
