"""Generated teams of every kind, and what the engine decides for them."""

import json
import random
from dataclasses import replace
from functools import cache
from unittest import mock

from tests import mazes
from tests.exports.characters import (
    crowded_scenario,
    mixed_scenario,
    pen_objectives,
    prey_objectives,
    with_last_rules,
    with_likeness,
    with_random_details,
)
from tests.scenarios import ACTIONS, agent, build, generate, hunter, prey, shipped
from xolemas_core.capture.double_from_games import capture
from xolemas_core.export import hierarchy_data
from xolemas_core.export.runtime_data import describe
from xolemas_core.export.self_test_cases import SelfTestRecorder
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.team import parse_team
from xolemas_core.game.playing_teams import play
from xolemas_core.learn.learner import make_learner
from xolemas_core.model import (
    SCRIPTED,
    Awareness,
    Brain,
    Conditions,
    Contact,
    Double,
    Edges,
    Facing,
    FrozenMap,
    ImportSource,
    InputError,
    LearnerKind,
    Picture,
    Place,
    PlayedGame,
    Pose,
    Role,
    Rule,
    Sap,
    Settings,
    Situation,
    Tactic,
    Team,
)
from xolemas_core.model.cues import Cue, CueSet

NAMES = [
    "say \"hi\" \\ 'there'",
    "two\nlines\r\t]] ]==] --[[ */",
    "猎人 Ωmega שלום \u202e\u2028 🐺",
    '"] = os.exit(3) %s {0} $1 \\u0041 \\065 \x011',
]
_PLAYED = Brain.RANDOM, Brain.STRAIGHT, Brain.ERRAND, Brain.CUNNING, Brain.MIXED
"""In some cases, the game itself moves the prey that have these brains."""
_WARY = {Brain.SEEK, Brain.CUNNING, Brain.ERRAND}


def random_team(scenario, rng, count):
    world, saps = scenario.world, []
    for one in scenario.level.coachable:
        for _ in range(count):
            cells = [
                (rng.randrange(world.width), rng.randrange(world.height)) for _ in scenario.agents
            ]
            poses = (
                Pose(*cell, Facing(rng.randrange(4) * a.can_turn))
                for a, cell in zip(scenario.agents, cells, strict=True)
            )
            picture = Picture(
                (a.name, pose) for a, pose in zip(scenario.agents, poses, strict=True)
            )
            heard = frozenset(
                signal for signal in scenario.level.audible(one) if rng.random() < 0.5
            )
            awareness = Awareness(rng.choice(list(Contact)) if one.sight else Contact.SEEN, heard)
            orders = scenario.level.orders(one)
            order = rng.choice(
                orders[: len(orders) - len(one.actions) + 2] if one.tactics else orders
            )
            order = order._replace(signal=rng.choice(["", *one.signals]))
            saps.append(
                Sap.of(
                    one.name,
                    Situation(picture, awareness),
                    order,
                    reach=rng.choice([0, 0, 0, 3, 6]),
                )
            )
    return Team(tuple(saps))


def offsets(seed):
    """The paper's teams: weights, reach, facings, all edges, shapes, and fleeing and chasing."""
    text, team = generate(seed)
    scenario = parse_scenario(text)
    return scenario, parse_team(json.dumps(team), scenario) if team else scenario.coaching.team


def sight_and_signals(seed):
    scenario = mazes.everything(seed)
    return scenario, random_team(scenario, random.Random(seed), 12)


def _maze(rng, edges):
    def body():
        shapes = [
            {},
            {},
            {},
            {"shape": "##"},
            {"shape": "#.\n##"},
            {"shape": ".#", "anchor": [0, 0]},
        ]
        return rng.choice(shapes) | {
            "actions": rng.choice(["4-way", "8-way", ACTIONS, rng.sample(ACTIONS, 6)])
        }

    def wise():
        senses = rng.sample([*mazes.WISE["senses"], "offsets"], rng.randint(1, 6))
        return (mazes.WISE | {"senses": senses} if edges != "open" else {}) | body()

    while True:
        width, height = rng.randint(7, 16), rng.randint(6, 12)
        agents = [hunter("random", f"h{n}", **wise()) for n in range(rng.randint(1, 5))]
        agents += [
            prey("random", f"p{n}", brain="random", **body()) for n in range(rng.randint(1, 2))
        ]
        starts = rng.sample([[2, 2], "random"], rng.randint(0, 2))
        agents += [
            agent(f"crate {n}", "bystander", start, shape="##") for n, start in enumerate(starts)
        ]
        world = {"map": mazes.scattered(rng.random(), width, height, 0.15), "edges": edges}
        rules = {
            "cut_corners": rng.random() < 0.5,
            "goal": rng.choice(["kill", "immobilise"]),
            "turns": 60,
        }
        try:
            scenario = build(*rng.sample(agents, len(agents)), world=world, **rules)
        except InputError:
            continue
        return scenario.with_level(places=(Place("door", scenario.world.nearest_floor((3, 4))),))


def tactics(seed):
    """With bodies of several cells, one-way steps, scenery and obstacles that start at random."""
    rng = random.Random(seed)
    scenario = _maze(rng, rng.choice(["walls", "wrap"]))
    return scenario, random_team(scenario, rng, 10)


def flaws_and_hesitation(seed):
    rng, (scenario, team) = random.Random(seed), (offsets, sight_and_signals)[seed % 2](seed // 2)
    saps = tuple(
        replace(sap, is_flaw=True, reach=rng.randint(0, 8)) if rng.random() < 0.4 else sap
        for sap in team.saps
    )
    hesitate = FrozenMap(
        (one.name, rng.choice([0.0, 0.1, 1 / 3])) for one in scenario.level.coachable
    )
    return scenario, replace(team, saps=saps, hesitate=hesitate)


def doubles(seed):
    """Of a hunter and a prey, with any views and weights, at times with sight and hesitation."""
    rng, edges = random.Random(seed), ("walls", "wrap", "open")[seed % 3]
    scenario = _maze(rng, edges)
    team = random_team(scenario, rng, 4)
    for name in ("h0", "p0"):
        sight = rng.choice([None, None, 4]) if edges != "open" else None
        scenario = _changed(scenario, name, sight=sight, hesitate=rng.choice([0.0, 0.0, 0.2]))
        shown = _changed(
            scenario, name, brain=rng.choice([Brain.RANDOM, Brain.STRAIGHT, Brain.CHASE]), double=""
        )
        takes = [PlayedGame.of("", play(shown, team, game), name, "") for game in range(3)]
        double = capture(shown, takes, Double(name))
        views = tuple(
            CueSet(tuple(rng.sample(list(Cue)[1:], n)), rng.choice([1, 1, 3])) for n in (5, 3, 3, 2)
        )
        edges_ = tuple(
            edge._replace(weight=rng.choice([edge.weight, 0.0, 0.37, 12.5]))
            for edge in double.edges
        )
        scenario = scenario.driven(
            name, replace(double, view_order=views + double.view_order, edges=edges_)
        )
    return scenario, team


def _changed(scenario, name, **changes):
    return scenario.with_level(
        agents=tuple(replace(a, **changes) if a.name == name else a for a in scenario.agents)
    )


def characters(seed):
    """Rules with all conditions, moods, cones, news and every tactic, with hints or without."""
    rng = random.Random(seed)
    scenario = mixed_scenario(rng)
    hints = random_team(scenario, rng, rng.choice([0, 3, 10]))
    return scenario, with_random_details(scenario, hints, rng)


def hordes(seed):
    """Agents that are like another, some with rules and SAPs of their own too."""
    rng = random.Random(seed)
    scenario = with_likeness(mixed_scenario(rng), rng)
    team = with_random_details(scenario, random_team(scenario, rng, 6), rng)
    sharers = [one.name for one in scenario.agents if one.like and rng.random() < 0.6]
    return scenario, replace(team, saps=tuple(s for s in team.saps if s.agent not in sharers))


def thinkers(seed):
    """Hunters that corner and outwit, with flaws in reach, and a prey that flees or stands."""
    rng = random.Random(seed)
    scenario = mixed_scenario(rng).with_coaching(rules=())
    scenario = _changed(scenario, "p0", brain=(Brain.FLEE_PATH, Brain.STILL)[seed % 3 == 0])
    saps = (
        replace(
            sap,
            action=rng.choice([Tactic.CORNER, Tactic.OUTWIT]),
            place="",
            target="",
            distance=rng.choice([None, rng.randint(0, 60)]),
            reach=0,
        )
        if number % 3
        else replace(sap, is_flaw=True, reach=rng.choice([3, 8]))
        for number, sap in enumerate(random_team(scenario, rng, 3).saps)
    )
    return scenario, Team(tuple(saps))


def crowds(seed):
    return crowded_scenario(random.Random(seed)), Team()


def _with_objectives(seed, add_objectives):
    rng = random.Random(seed)
    scenario = with_last_rules(mixed_scenario(rng, add_objectives), rng)
    hints = random_team(scenario, rng, rng.choice([0, 3]))
    return scenario, with_random_details(scenario, hints, rng)


def objectives(seed):
    """Items, exits and escorts, slow ground, and prey that seek or advance; at times a double."""
    scenario, team = _with_objectives(seed, prey_objectives)
    if seed % 4 == 3:
        shown = _changed(scenario, "p0", brain=Brain.SEEK)
        takes = [PlayedGame.of("", play(shown, team, game), "p0", "") for game in range(2)]
        double = capture(shown, takes, Double("p0"))
        views = (CueSet((Cue.GOAL, Cue.OPEN), 1), *double.view_order)
        scenario = scenario.driven("p0", replace(double, view_order=views))
    return scenario, team


def herds(seed):
    """The same, with a pen, hunters that herd, and prey that shy away."""
    return _with_objectives(seed, pen_objectives)


def scripted_brains(seed):
    """Every scripted brain, also mixed, for prey and a hunter, on all kinds of ground."""
    rng = random.Random(seed)
    scenario, team = (tactics, characters, objectives, offsets)[seed % 4](seed)
    brains = SCRIPTED
    if scenario.world.edges is Edges.OPEN:
        brains = [brain for brain in brains if not brain.finds_paths]
    scripted = [one for one in scenario.agents if one.role is Role.PREY and one.brain in SCRIPTED]
    scripted += [one for one in scenario.agents if one.role is Role.HUNTER][1:2]
    for one in scripted:
        drawn = rng.sample(brains, rng.choice([1, 1, 3]))
        scenario = scenario.with_brain([scenario.agent(one.name)], *drawn)
    names = {one.name for one in scripted}
    rules = tuple(rule for rule in scenario.coaching.rules if rule.agent not in names)
    saps = tuple(sap for sap in team.saps if sap.agent not in names)
    return scenario.with_coaching(rules=rules), replace(team, saps=saps)


KINDS = (
    offsets,
    tactics,
    sight_and_signals,
    flaws_and_hesitation,
    doubles,
    characters,
    hordes,
    thinkers,
    crowds,
    objectives,
    herds,
    scripted_brains,
)


@cache
def learned_games(name):
    """A shipped scenario, a team learned for it, and different games that the team wins."""
    scenario = shipped(name)
    learner = make_learner(scenario, seed=1)
    while learner.generation < 50:
        learner.step()
        team = learner.best_team()
        games = {game.trace[0]: game for game in (play(scenario, team, seed) for seed in range(6))}
        if all(game.outcome.hunters_won for game in games.values()):
            return scenario, team, list(games.values())
    raise AssertionError(f"no team was learned for {name}")


@cache
def learned_characters(seed):
    """Generated rules that end in a choice of tactics, and a team learned under them."""
    scenario = mixed_scenario(random.Random(seed))
    choice = Tactic.WAIT, Tactic.CHASE, Tactic.CUT_OFF, Tactic.AMBUSH, Tactic.CIRCLE, Tactic.HOLD
    last = (Rule(one.name, Conditions(), choice) for one in scenario.level.coachable)
    scenario = scenario.with_coaching(rules=(*scenario.coaching.rules, *last))
    settings = Settings(LearnerKind.PAPER, population=20, min_saps=5, games=4)
    learner = make_learner(replace(scenario, settings=settings), seed=1)
    while learner.generation < 3:
        learner.step()
    return scenario, learner.best_team()


def disorderly_game(key, scenario, rng):
    """As in a live game, some overlap, stand in a wall or just off the board, or are absent."""
    start, world = key.scattered_start(), scenario.world
    movers = [one for one in scenario.agents if not one.is_obstacle]
    for one in movers:
        # In a wall, the engine lets a scripted brain stand, and the runtimes have it step out.
        cell = rng.choice(
            [
                (rng.randint(-1, world.width), rng.randint(-1, world.height)),
                start[movers[0].name][:2],
            ]
        )
        if rng.random() < 0.4 and one.brain not in (*SCRIPTED, Brain.MIXED):
            start |= {one.name: Pose(*cell, start[one.name].facing)}
    # In the engine only prey ever leave, so a wary brain heeds every hunter, even an absent one.
    is_wary = scenario.level.zones or any({*one.brains} & _WARY for one in movers)
    may_leave = [one for one in movers if one.role is Role.PREY or not is_wary]
    key.add_run(start, 3, [one.name for one in may_leave if rng.random() < 0.2])


def described_as_large(scenario, team):
    """The data with the hierarchies that only a large level gets."""
    with mock.patch.object(hierarchy_data, "FEWEST_CELLS", 0):
        return describe(scenario, team)


def case_of(kind, seed, boards):
    """The data, and a record of so many single boards and of a whole game of up to half as many."""
    (scenario, team), rng = kind(seed), random.Random(seed)
    scenario = scenario.with_attachments(source=ImportSource("", tile=(16, 24), origin=(-40, 8)))
    scenario = scenario.with_level(turns=min(scenario.level.turns, boards // 2))
    prey = [one.name for one in scenario.agents if one.role is Role.PREY and one.brain in _PLAYED]
    key = SelfTestRecorder(scenario, team, seed, players=prey if seed % 3 == 1 else ())
    key.add_measures()
    while key.boards < boards * 0.7:
        key.add_run(key.scattered_start(), rng.choice([2, 8, 30]))
    while key.boards < boards:
        disorderly_game(key, scenario, rng)
    names = [one.name for one in scenario.agents if not one.is_obstacle]
    key.add_game(key.scattered_start(), steered=rng.sample(names, seed % 2))
    return (describe, described_as_large)[seed % 3 > 0](scenario, team), key.record


def cases_of(kind, count, boards):
    """Passes over the few scenarios that have no room for everybody."""
    cases, seed = [], 0
    while len(cases) < count:
        try:
            cases.append(case_of(kind, seed, boards))
        except InputError as error:
            if "no free place" not in str(error):
                raise
        seed += 1
    return cases
