"""Random edits of every kind that the window makes to an editor state."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from xolemas.session.editing import double_edits as doubles
from xolemas.session.editing import goal_options as goals
from xolemas.session.editing import item_edits as items
from xolemas.session.editing import level_edits as level
from xolemas.session.editing import play_edits as plays
from xolemas.session.editing import zone_edits as zones
from xolemas_core.model import (
    ACTION_SETS,
    Action,
    Area,
    Brain,
    DrawnPlay,
    Edges,
    Facing,
    FrozenMap,
    Goal,
    InputError,
    Order,
    Pose,
    Role,
    Sap,
    Shape,
    Team,
)
from xolemas_core.pictures.item_looks import ZoneRole

NAMES = ["Zoë", 'the "boss"', "a.b", "#1", "[x]", "it's", "back\\slash", "狼", "name", "\x1b[0m"]


def _pose(rng, state):
    world = state.scenario.world
    return Pose(
        rng.randrange(world.width),
        rng.randrange(world.height),
        rng.choice([Facing.N] * 3 + [*Facing]),
    )


def _picture(rng, state):
    return state.scenario.level.in_order(
        {a.name: rng.choice([a.start, None]) or _pose(rng, state) for a in state.scenario.agents}
    )


def _coach(rng, state):
    agent = rng.choice(state.scenario.level.coachable)
    return state.sketching(_picture(rng, state)).with_order(
        agent.name, Order(rng.choice(agent.actions))
    )


def _change_sap(rng, state):
    sap = rng.choice(state.scenario.coaching.saps)
    state, actions = state.with_sap_open(sap), state.scenario.agent(sap.agent).actions
    return rng.choice(
        [
            lambda: state.with_piece(rng.choice(state.scenario.agents).name, _pose(rng, state)),
            lambda: state.with_order(sap.agent, Order(rng.choice(actions))),
            lambda: state.with_changed(sap, reach=rng.randrange(3), must=rng.random() < 0.3),
            lambda: state.with_copy(sap),
            lambda: state.without(sap),
            lambda: state.with_moved(sap, rng.randint(1, 4)),
        ]
    )()


def _change_agent(rng, state):
    scenario, agent = state.scenario, rng.choice(state.scenario.agents)
    changes = rng.choice(
        [
            {"name": rng.choice(NAMES)},
            {"start": rng.choice([None, _pose(rng, state), _pose(rng, state)])},
            {"role": rng.choice([*Role])},
            {"brain": rng.choice([Brain.LEARN, Brain.FLEE, Brain.STILL]), "double": ""},
            {"shape": Shape.centred(rng.choice([("#",), ("##",), ("#.#", "###")]))},
            {"actions": rng.choice([*ACTION_SETS.values(), tuple(Action)])},
            {
                "takes": FrozenMap(
                    (action, rng.randint(2, 3))
                    for action in rng.sample([*Action], rng.choice([0, 2, 11]))
                )
            },
            {
                "weights": FrozenMap(
                    (other.name, rng.randrange(3))
                    for other in scenario.agents
                    if rng.random() < 0.5
                )
            },
            {"hesitate": rng.choice([0.0, 0.25]), "speed": rng.choice([50, 100])},
            {"reverses": rng.random() < 0.5, "bolts": rng.choice([0, 2])},
        ]
    )
    return level.revised(state, level.with_agent_changed(scenario, agent, **changes))[0]


def _change_level(rng, state):
    scenario = state.scenario
    agent = rng.choice(state.scenario.agents)
    (x, y, _) = _pose(rng, state)
    change = rng.choice(
        [
            lambda: level.painted(scenario, [(y, range(x, x + 3))], rng.random() < 0.7),
            lambda: level.painted(scenario, [(row, range(99)) for row in range(99)], False),
            lambda: level.resized(scenario, rng.randint(8, 14), rng.randint(8, 14)),
            lambda: level.with_new_agent(scenario, rng.choice([*Role])),
            lambda: level.without_agent(scenario, agent),
            lambda: level.reordered(scenario, agent, rng.choice([-1, 1])),
            lambda: level.with_new_place(scenario, (x, y)),
            lambda: level.without_place(scenario, rng.choice(scenario.level.places)),
            lambda: scenario.with_level(
                world=replace(scenario.world, edges=rng.choice([Edges.WALLS, Edges.WRAP]))
            ),
            lambda: scenario.with_level(
                turns=rng.choice([50, 200]), cuts_corners=rng.random() < 0.5
            ),
            lambda: replace(
                scenario.with_level(goal=rng.choice([*Goal])),
                about=rng.choice(["", "Two\nlines", *NAMES]),
            ),
        ]
    )
    return level.revised(state, change())[0]


def _change_objectives(rng, state):
    scenario, (x, y, _) = state.scenario, _pose(rng, state)
    kind, spans = rng.choice(items.offered_kinds(scenario.level)), [(y, range(x, x + 3))]
    area = Area(x, y, rng.randint(1, 2), rng.randint(1, 2))
    sides = goals.hunters_options, goals.prey_options, goals.afterwards_options
    zone = partial(rng.choice, scenario.level.zones)
    change = rng.choice(
        [
            lambda: level.with_slowness(scenario, spans, rng.randint(1, 9)),
            lambda: items.with_items(scenario, kind, items.cells_of(spans)),
            lambda: items.without_items(scenario, [(y, range(99))]),
            lambda: items.with_corridors_filled(scenario),
            lambda: items.with_kind_changed(scenario, kind, kind=rng.choice(NAMES)),
            lambda: items.with_kind_changed(
                scenario, kind, signal=rng.choice(["", *NAMES]), lasts=rng.choice([None, 5])
            ),
            lambda: items.without_kind(scenario, rng.choice(scenario.level.items)),
            lambda: zones.with_new_zone(scenario, area),
            lambda: zones.with_zone_area(scenario, zone(), area),
            lambda: zones.with_zone_renamed(scenario, zone(), rng.choice(["exit", *NAMES])),
            lambda: zones.with_zone_role(scenario, zone(), rng.choice([*ZoneRole])),
            lambda: zones.without_zone(scenario, zone()),
            *[lambda: rng.choice(rng.choice(sides)(scenario.level)).edit(scenario)] * 3,
        ]
    )
    return level.revised(state, change())[0]


def _teach(rng, state):
    scenario, agent = state.scenario, rng.choice(state.scenario.level.coachable)
    play = DrawnPlay(
        rng.choice(NAMES), _picture(rng, state), FrozenMap({agent.name: (Action.STAY,) * 2})
    )
    saps = tuple(
        Sap(agent.name, _picture(rng, state), Action.STAY, play=play.name)
        for _ in range(rng.randrange(3))
    )
    team = Team(tuple(replace(sap, play="") for sap in scenario.coaching.team.of(agent.name)))
    return rng.choice(
        [
            lambda: (
                state if scenario.level.misfit(play.picture) else plays.with_play(state, play, saps)
            ),
            lambda: plays.with_play_switched(state, rng.choice(scenario.coaching.plays)),
            lambda: plays.with_play_renamed(
                state, rng.choice(scenario.coaching.plays), rng.choice(NAMES)
            ),
            lambda: plays.without_play(state, rng.choice(scenario.coaching.plays)),
            lambda: plays.with_drill(state, play.picture),
            lambda: plays.with_drill_renamed(
                state, rng.choice(scenario.coaching.drills), rng.choice(NAMES)
            ),
            lambda: plays.without_drill(state, rng.choice(scenario.coaching.drills)),
            lambda: state.with_settings(
                population=rng.choice([100, 40]), seed=rng.choice([None, 7])
            ),
            lambda: doubles.without_played_games(
                state, [rng.choice(scenario.attachments.games).name]
            ),
            lambda: doubles.with_double_renamed(
                state, rng.choice(scenario.attachments.doubles), rng.choice(NAMES)
            ),
            lambda: state.with_attachments(teams=FrozenMap({rng.choice(NAMES): team})),
        ]
    )()


def edited(rng, state):
    """An edit that is refused, or has nothing to choose from, changes nothing."""
    with suppress(InputError, IndexError):
        kinds = _coach, _change_sap, _change_agent, _change_level, _change_objectives, _teach
        return rng.choice(kinds)(rng, state)
    return state
