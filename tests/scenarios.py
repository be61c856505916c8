"""Scenarios for tests: shipped, written in a line, or generated."""

import random
from dataclasses import replace
from functools import cache
from itertools import groupby

import tomlkit

from xolemas_core.coaching.route_fitting import fit_play
from xolemas_core.files.scenario_reader import load_scenario, parse_scenario
from xolemas_core.files.shipped_scenarios import find_scenario
from xolemas_core.model import Action, DrawnPlay, FrozenMap, InputError, LearnerKind, Pose, Sap

ACTIONS = ["stay", "N", "NE", "E", "SE", "S", "SW", "W", "NW", "left", "right"]


def shipped(name, **settings):
    scenario = load_scenario(find_scenario(name))
    return replace(scenario, settings=replace(scenario.settings, **settings))


def paper(name, **settings):
    return shipped(name, learner=LearnerKind.PAPER, **settings)


def with_brain(scenario, role, brain):
    return scenario.with_brain(scenario.level.agents_with_role(role), brain)


def hasty_coaching(seed):
    """Deep den with two or three rough hints: anywhere beside the den, with the prey somewhere in
    it, go westwards.
    """
    rng, scenario, saps = random.Random(seed), shipped("deep-den"), []
    for _ in range(rng.randint(2, 3)):
        poses = {
            "hunter": Pose(rng.randint(5, 27), rng.randint(18, 25)),
            "prey": Pose(rng.randint(9, 20), 14),
        }
        saps.append(
            Sap("hunter", scenario.level.start | poses, Action(rng.choice(["W", "W", "NW", "SW"])))
        )
    return scenario.with_coaching(saps=tuple(saps))


def passes_right_of_the_block(game):
    """In The long way."""
    return all(board["hunter"].x > 20 for board in game.trace if board["hunter"].y == 14)


def agent(name, role, start, **more):
    return {"name": name, "role": role, "start": start, **more}


def hunter(start, name="hunter", **more):
    return agent(name, "hunter", start, **more)


def prey(start, name="prey", **more):
    return agent(name, "prey", start, **more)


def text_of(
    *agents, world=None, coaching=(), learning=None, places=None, zones=None, items=None, **rules
):
    data = {
        "format": 1,
        "world": world or {"width": 9, "height": 6},
        "rules": rules,
        "agents": list(agents),
    }
    if places:
        data["places"] = [{"name": name, "at": cell} for name, cell in places.items()]
    data |= {key: tables for key, tables in (("zones", zones), ("items", items)) if tables}
    return tomlkit.dumps(
        data | {"learning": learning or {}} | ({"coaching": list(coaching)} if coaching else {})
    )


def build(*agents, **more):
    return parse_scenario(text_of(*agents, **more), "test.toml")


@cache
def generate(seed):
    """The text of a scenario without chance that mixes all the rules, and a team for it or None."""
    rng = random.Random(seed)
    while True:
        width, height = rng.randint(2, 13), rng.randint(2, 10)
        edges = rng.choice(["walls", "wrap", "open"])
        world = {"width": width, "height": height, "edges": edges}
        if rng.random() < 0.5:
            world = {"edges": edges, "map": _rows(rng, width, height, 0.15)}
        roles = [
            "hunter",
            "prey",
            *rng.choices(["hunter", "prey", "bystander"], k=rng.randint(0, 4)),
        ]
        rng.shuffle(roles)
        names = [f"{role} {index}" for index, role in enumerate(roles)]
        beyond = 3 if edges == "open" else 0

        def pose(beyond=beyond, width=width, height=height):
            cell = [rng.randrange(-beyond, width + beyond), rng.randrange(-beyond, height + beyond)]
            return [*cell, rng.choice("NESW")] if rng.random() < 0.4 else cell

        agents = [
            _agent(rng, name, role, pose(), names, edges)
            for name, role in zip(names, roles, strict=True)
        ]
        coaching = [
            {"agent": one["name"], **sap} for one in agents for sap in _saps(rng, one, names, pose)
        ]
        rules = {"goal": rng.choice(["kill", "immobilise"]), "turns": rng.randint(1, 60)}
        team = {
            "format": 1,
            "agents": {
                one["name"]: _saps(rng, one, names, pose) for one in agents if rng.random() < 0.9
            },
            "weights": {name: _weights(rng, names) for name in names if rng.random() < 0.3},
        }
        if _starts_fit(agents, world):
            return text_of(
                *agents, world=world, coaching=coaching, **rules
            ), team if rng.random() < 0.4 else None


def _starts_fit(agents, world):
    try:
        build(*agents, world=world)
    except InputError as error:
        if ", start: at" not in str(error):
            raise
        return False
    return True


def _rows(rng, width, height, filled):
    return "\n".join(
        "".join("#" if rng.random() < filled else "." for _ in range(width)) for _ in range(height)
    )


def _weights(rng, names):
    return {name: rng.choice([0, 0, 1, 2, 7, 10**6]) for name in names if rng.random() < 0.5}


def _agent(rng, name, role, start, names, edges):
    one = agent(name, role, start)
    width, height = rng.randint(1, 3), rng.randint(1, 3)
    if rng.random() < 0.5 and "#" in (shape := _rows(rng, width, height, 0.6)):
        one["shape"] = shape
        if rng.random() < 0.5:
            one["anchor"] = [rng.randrange(width), rng.randrange(height)]
    if rng.random() < 0.7:
        one["actions"] = rng.choice(
            ["4-way", "8-way", ACTIONS, rng.sample(ACTIONS, rng.randint(0, 8))]
        )
    if rng.random() < 0.3:
        one["takes"] = rng.choice(
            [2, 3, {action: rng.randint(1, 4) for action in rng.sample(ACTIONS, 4)}]
        )
    if rng.random() < 0.5:
        finds_paths = edges != "open" and one.get("shape", "#").count("#") == 1
        one["brain"] = rng.choice(
            ["learn", "still", "flee", "chase", *["flee-path", "chase-path"] * 2 * finds_paths]
        )
    if rng.random() < 0.4:
        one["weights"] = _weights(rng, names)
    return one


def _saps(rng, one, names, pose):
    actions = one.get("actions", "8-way")
    actions = (
        {"4-way": ACTIONS[1:9:2], "8-way": ACTIONS[1:9]}[actions]
        if isinstance(actions, str)
        else actions
    )
    learns = one.get("brain", "learn" if one["role"] == "hunter" else "") == "learn"
    return [
        {
            "board": {name: pose(2) for name in names if rng.random() < 0.8},
            "action": rng.choice(["stay", *actions, *actions]),
            "reach": rng.choice([0, 0, 0, 3, 6, 12]),
        }
        for _ in range(rng.choice([0, 1, 3, 8, 9, 20]) * learns)
    ]


def route(text):
    return tuple(
        Action(run.split()[1]) for run in text.split(",") for _ in range(int(run.split()[0]))
    )


def with_play(scenario, **routes):
    drawn = DrawnPlay(
        "Play",
        scenario.level.start,
        FrozenMap((name, route(text)) for name, text in routes.items()),
    )
    return scenario.with_coaching(
        plays=(drawn,), saps=fit_play(scenario, drawn) + scenario.coaching.saps
    )


def walk_of(game, name):
    """The cells that an agent passes, without its waiting."""
    return [cell for cell, _ in groupby(board[name][:2] for board in game.trace if name in board)]


def with_plays_on(name):
    scenario = shipped(name)
    plays = tuple(
        replace(drawn, is_on=True, saps_while_off=()) for drawn in scenario.coaching.plays
    )
    return scenario.with_coaching(
        plays=plays,
        saps=sum(
            (drawn.saps_while_off for drawn in scenario.coaching.plays), scenario.coaching.saps
        ),
    )
