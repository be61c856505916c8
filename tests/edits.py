"""Random edits of every kind that the window makes to a desk."""

from contextlib import suppress
from dataclasses import replace

from xolemas.document import doubles, level, plays
from xolemas_core.model import (
    ACTION_SETS,
    Action,
    Brain,
    Edges,
    Facing,
    FrozenMap,
    Goal,
    InputError,
    Order,
    Pose,
    Role,
    Sap,
    SetPlay,
    Shape,
    Team,
)

NAMES = ["Zoë", 'the "boss"', "a.b", "#1", "[x]", "it's", "back\\slash", "狼", "name", "\x1b[0m"]


def _pose(rng, desk):
    world = desk.scenario.world
    return Pose(rng.randrange(world.width), rng.randrange(world.height), rng.choice([Facing.N] * 3 + [*Facing]))


def _picture(rng, desk):
    return desk.scenario.in_order(
        {a.name: rng.choice([a.start, None]) or _pose(rng, desk) for a in desk.scenario.agents}
    )


def _coach(rng, desk):
    agent = rng.choice(desk.scenario.coachable)
    return desk.sketching(_picture(rng, desk)).with_order(agent.name, Order(rng.choice(agent.actions)))


def _change_sap(rng, desk):
    sap = rng.choice(desk.scenario.coaching)
    desk, actions = desk.showing(sap), desk.scenario.agent(sap.agent).actions
    return rng.choice(
        [
            lambda: desk.with_piece(rng.choice(desk.scenario.agents).name, _pose(rng, desk)),
            lambda: desk.with_order(sap.agent, Order(rng.choice(actions))),
            lambda: desk.with_changed(sap, reach=rng.randrange(3), must=rng.random() < 0.3),
            lambda: desk.with_copy(sap),
            lambda: desk.without(sap),
            lambda: desk.with_moved(sap, rng.randint(1, 4)),
        ]
    )()


def _change_agent(rng, desk):
    scenario, agent = desk.scenario, rng.choice(desk.scenario.agents)
    changes = rng.choice(
        [
            {"name": rng.choice(NAMES)},
            {"start": rng.choice([None, _pose(rng, desk), _pose(rng, desk)])},
            {"role": rng.choice([*Role])},
            {"brain": rng.choice([Brain.LEARN, Brain.FLEE, Brain.STILL]), "double": ""},
            {"shape": Shape.centred(rng.choice([("#",), ("##",), ("#.#", "###")]))},
            {"actions": rng.choice([*ACTION_SETS.values(), tuple(Action)])},
            {
                "takes": FrozenMap(
                    (action, rng.randint(2, 3)) for action in rng.sample([*Action], rng.choice([0, 2, 11]))
                )
            },
            {"weights": FrozenMap((other.name, rng.randrange(3)) for other in scenario.agents if rng.random() < 0.5)},
            {"hesitate": rng.choice([0.0, 0.25]), "speed": rng.choice([50, 100])},
        ]
    )
    return level.revised(desk, level.with_agent_changed(scenario, agent, **changes))[0]


def _change_level(rng, desk):
    scenario, agent, (x, y, _) = desk.scenario, rng.choice(desk.scenario.agents), _pose(rng, desk)
    change = rng.choice(
        [
            lambda: level.painted(scenario, [(y, range(x, x + 3))], rng.random() < 0.7),
            lambda: level.painted(scenario, [(row, range(99)) for row in range(99)], False),
            lambda: level.resized(scenario, rng.randint(8, 14), rng.randint(8, 14)),
            lambda: level.with_new_agent(scenario, rng.choice([*Role])),
            lambda: level.without_agent(scenario, agent),
            lambda: level.reordered(scenario, agent, rng.choice([-1, 1])),
            lambda: level.with_new_place(scenario, (x, y)),
            lambda: level.without_place(scenario, rng.choice(scenario.places)),
            lambda: replace(scenario, world=replace(scenario.world, edges=rng.choice([Edges.WALLS, Edges.WRAP]))),
            lambda: replace(scenario, turns=rng.choice([50, 200]), cuts_corners=rng.random() < 0.5),
            lambda: replace(scenario, goal=rng.choice([*Goal]), about=rng.choice(["", "Two\nlines", *NAMES])),
        ]
    )
    return level.revised(desk, change())[0]


def _teach(rng, desk):
    scenario, agent = desk.scenario, rng.choice(desk.scenario.coachable)
    play = SetPlay(rng.choice(NAMES), _picture(rng, desk), FrozenMap({agent.name: (Action.STAY,) * 2}))
    saps = tuple(Sap(agent.name, _picture(rng, desk), Action.STAY, play=play.name) for _ in range(rng.randrange(3)))
    team = Team(tuple(replace(sap, play="") for sap in scenario.coached_team.of(agent.name)))
    return rng.choice(
        [
            lambda: desk if scenario.misfit(play.picture) else plays.with_play(desk, play, saps),
            lambda: plays.with_play_switched(desk, rng.choice(scenario.plays)),
            lambda: plays.with_play_renamed(desk, rng.choice(scenario.plays), rng.choice(NAMES)),
            lambda: plays.without_play(desk, rng.choice(scenario.plays)),
            lambda: plays.with_drill(desk, play.picture),
            lambda: plays.with_drill_renamed(desk, rng.choice(scenario.drills), rng.choice(NAMES)),
            lambda: plays.without_drill(desk, rng.choice(scenario.drills)),
            lambda: desk.with_settings(population=rng.choice([100, 40]), seed=rng.choice([None, 7])),
            lambda: doubles.without_takes(desk, [rng.choice(scenario.takes).name]),
            lambda: doubles.with_double_renamed(desk, rng.choice(scenario.doubles), rng.choice(NAMES)),
            lambda: desk.with_scenario(teams=FrozenMap({rng.choice(NAMES): team})),
        ]
    )()


def edited(rng, desk):
    """An edit that is refused, or has nothing to choose from, changes nothing."""
    with suppress(InputError, IndexError):
        return rng.choice([_coach, _change_sap, _change_agent, _change_level, _teach])(rng, desk)
    return desk
