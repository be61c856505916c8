"""Generated scenarios that mix rules, moods, cones, every tactic, and crowds."""

from dataclasses import replace
from functools import partial

from tests import mazes
from tests.scenarios import ACTIONS, agent, build, hunter, prey
from xolemas_core.model import (
    Conditions,
    Contact,
    InputError,
    Place,
    Role,
    Rule,
    Tactic,
)

MOODS = ["calm", 'on "edge" ]] \\', "怒"]
SIGNALS = ["alarm", "here"]


def _some(rng, chance, **keys):
    return keys if rng.random() < chance else {}


def _body(rng):
    return {
        "actions": rng.choice(["4-way", "4-way", "8-way", ACTIONS, rng.sample(ACTIONS, 7)]),
        **_some(rng, 0.25, speed=rng.choice([80, 55])),
        **_some(rng, 0.2, actions="8-way", takes={rng.choice(ACTIONS[:9]): 3, "NE": 2}),
        **_some(rng, 0.1, actions=ACTIONS, shape=rng.choice(["##", "###", "#.\n##"])),
        **_some(rng, 0.05, shape="##"),
    }


def _mind(rng, floor):
    view = {
        "sight": rng.randint(1, 7),
        **_some(rng, 0.6, sight_arc=rng.choice([30, 90, 120, 180, 270])),
        **_some(rng, 0.4, hearing=rng.randint(1, 4)),
    }
    return {
        "brain": "learn",
        "tactics": mazes.WISE["tactics"],
        "senses": rng.sample([*mazes.WISE["senses"], "offsets"], rng.randint(1, 4)),
        "patrol": rng.sample(floor, rng.randint(1, 4)),
        **_some(rng, 0.6, **view),
        **_some(rng, 0.6, moods=MOODS[: rng.randint(2, 3)]),
        **_some(rng, 0.7, signals=SIGNALS[: rng.randint(1, 2)], tells=rng.random() < 0.7),
        **_some(rng, 0.1, hesitate=0.2),
    }


def _range(rng, most):
    least = rng.choice([0, rng.randint(0, most)])
    return least, rng.choice([least + rng.randint(0, most), least + most, 999])


def _objective_conditions(rng, level):
    return {
        **_some(rng, 0.2, zone=rng.choice(level.zones).name),
        **_some(rng, 0.3, quarry_in=rng.choice(level.zones).name),
        **_some(rng, 0.3, taken=_range(rng, 3)),
    }


def random_conditions(rng, level, one):
    signals = level.signals_for(one)
    return Conditions(
        **_some(rng, 0.3, contact=frozenset(rng.sample(list(Contact), rng.randint(1, 2)))),
        **_some(rng, 0.4, steps=_range(rng, 6)),
        **_some(rng, 0.2, mate_steps=_range(rng, 5)),
        **_some(rng, 0.2, nearest=rng.random() < 0.5),
        **_some(rng, 0.15, surrounded=rng.randint(2, 12)),
        **_some(rng, 0.25, heard=frozenset(rng.sample(signals, min(len(signals), 1)))),
        **_some(rng, 0.4, mood=rng.choice(one.moods or [""])),
        **_some(rng, 0.25, mood_turns=_range(rng, 5)),
        **(_objective_conditions(rng, level) if level.zones else {}),
    )


def _rule(rng, level, one, when=None):
    verbs = [*filter(partial(level.can_use, one), one.tactics), *rng.choices(one.actions, k=2)]
    actions = tuple(dict.fromkeys(rng.choices(verbs, k=rng.choice([1, 1, 2, 4]))))
    if Tactic.FOLLOW in actions:  # no target suits both
        actions = tuple(verb for verb in actions if verb is not Tactic.HERD)
    narrowest = next((verb for verb in (Tactic.FOLLOW, Tactic.HERD) if verb in actions), None)
    targets = level.targets(one, narrowest or Tactic.GUARD)
    return Rule(
        one.name,
        when or random_conditions(rng, level, one),
        actions,
        place=rng.choice(level.places).name,
        signal=rng.choice(["", *one.signals]),
        target=rng.choice(targets),
        distance=rng.choice([None, rng.randint(0, 6)]),
        become=rng.choice(["", *one.moods]),
    ).with_actions(actions)


def _with_places(scenario, rng, floor):
    places = (Place(name, tuple(rng.choice(floor))) for name in ("door", "vault"))
    return scenario.with_level(places=tuple(places))


def with_random_rules(scenario, rng, most=4):
    level = scenario.level
    rules = [_rule(rng, level, one) for one in level.coachable for _ in range(rng.randint(0, most))]
    assert all(map(level.allows_rule, rules))
    return scenario.with_coaching(rules=tuple(rules))


def with_likeness(scenario, rng):
    """Makes some like the first of their side. Each keeps its body and its sight."""
    models, agents = {}, []
    for one in scenario.agents:
        model = models.setdefault(one.side, one) if one.tactics else one
        if model is not one and rng.random() < 0.8:
            one = replace(one, like=model.name, patrol=rng.choice([(), one.patrol]))
        agents.append(one)
    scenario = scenario.with_level(agents=tuple(agents))
    rules = filter(scenario.level.allows_rule, scenario.coaching.rules)
    kept = (rule for rule in rules if not scenario.agent(rule.agent).like or rng.random() < 0.3)
    # Each model opens with orders that those like it may be unable to follow.
    opening = (
        Rule(model.name, Conditions(mood_turns=(turn, turn)), (verb,))
        for model in models.values()
        for turn, verb in enumerate([Tactic.PATROL, *model.actions[-2:]])
    )
    return scenario.with_coaching(rules=(*opening, *kept))


def mixed_scenario(rng, add_objectives=None):
    """Any bodies, minds and rules, in a maze or among scattered walls.

    `add_objectives` may change the agents and the map, and gives more keys for the scenario.
    """
    while True:
        if rng.random() < 0.4:
            rows = mazes.braided(rng.random(), rng.randint(3, 7), rng.randint(3, 5), 0.3)
        else:
            rows = mazes.scattered(rng.random(), rng.randint(6, 18), rng.randint(5, 12), 0.18)
        floor = mazes.floor_of(rows)
        agents = [
            hunter("random", f"h{n}", **_body(rng), **_mind(rng, floor))
            for n in range(rng.randint(1, 5))
        ]
        for n in range(rng.randint(1, 2)):
            brain = {"brain": rng.choice(["flee-path", "cunning", "random", "errand", "still"])}
            mind = _mind(rng, floor) if rng.random() < 0.25 else brain
            agents.append(prey("random", f"p{n}", **_body(rng), **mind))
        others = (
            agent("spy", "bystander", "random", **_body(rng), **_mind(rng, floor)),
            agent("walker", "bystander", "random", brain="random", **_body(rng)),
            agent("crate", "bystander", rng.choice(["random", rng.choice(floor)])),
        )
        agents += [other for other in others if rng.random() < 0.2]
        agents = rng.sample(agents, len(agents))
        keys = {
            "world": {"map": rows, "edges": rng.choice(["walls", "walls", "wrap"])},
            "cut_corners": rng.random() < 0.5,
            "goal": rng.choice(["kill", "immobilise"]),
            "turns": 80,
        }
        if add_objectives:
            keys |= add_objectives(rng, agents, keys["world"])
        try:
            scenario = build(*agents, **keys)
        except InputError:
            continue
        return with_random_rules(_with_places(scenario, rng, floor), rng)


def _zone(rng, name, rows, floor, most):
    (x, y), grid = rng.choice(floor), rows.split()
    width, height = rng.randint(1, most), rng.randint(1, most)
    return {"name": name, "area": [x, y, min(width, len(grid[0]) - x), min(height, len(grid) - y)]}


def _things(rng, agents, world):
    """Zones, items with signals and slow ground; some do not reverse, and some prey bolt."""
    rows, floor = world["map"], mazes.floor_of(world["map"])
    if rng.random() < 0.5:
        slow = [*"." * 12, *"2239"]
        world["map"] = "".join(rng.choice(slow) if mark == "." else mark for mark in rows)
    for one in agents:
        one |= _some(rng, 0.35, reverses=False)
        one |= _some(rng, 0.3 * (one["role"] == "prey"), bolts=rng.randint(1, 3))
    pellets = rng.sample(floor, len(floor) // 4)
    return {
        "zones": [_zone(rng, "exit", rows, floor, 4), _zone(rng, "hall ]]", rows, floor, 12)],
        "items": [
            {"kind": "pellet", "at": pellets},
            {"kind": "gem 💎", "at": [pellets[0], *rng.sample(floor, 2)], "signal": "alarm"},
            {"kind": "pill", "at": pellets[1::2], "signal": "fear", "lasts": rng.randint(1, 6)},
        ],
    }


def _prey_objective(rng, agents):
    others = [one["name"] for one in agents if one["role"] == "bystander"] or ["h0"]
    reach = rng.choice([{}, {"reach": "exit"}, {"reach": rng.choice(others)}])
    return {"prey_wins": {"collect": rng.choice([2, 5, "all", *[0, 1] * len(reach)]), **reach}}


def _recast(one, **keys):
    """Gives an agent another brain, and keeps its body."""
    kept = "name", "role", "start", "actions", "speed", "takes", "shape", "reverses", "bolts"
    for key in one.keys() - kept:
        del one[key]
    one |= keys


def prey_objectives(rng, agents, world):
    """The prey can win, and most seek or have tactics."""
    floor = mazes.floor_of(world["map"])
    for one in agents:
        if one["role"] == "prey" and rng.random() < 0.85:
            view = _some(rng, 0.4, sight=rng.randint(2, 6), sight_arc=180, hearing=1)
            _recast(one, **rng.choice([{"brain": "seek", **view}, _mind(rng, floor)]))
    return _things(rng, agents, world) | _prey_objective(rng, agents)


def pen_objectives(rng, agents, world):
    """The prey are to be penned, and most flee from what they see. At times they can win."""
    for one in agents:
        if one["role"] == "prey" and rng.random() < 0.7:
            _recast(one, brain=rng.choice(["flee", "flee", "seek"]), sight=rng.randint(2, 5))
    can_win = _prey_objective(rng, agents) if rng.random() < 0.4 else {}
    pen = rng.choice(["exit", "hall ]]"])
    return _things(rng, agents, world) | {"goal": "herd", "pen": pen} | can_win


def with_last_rules(scenario, rng):
    """Where no other rule holds, prey go for their goal, and the others herd or guard."""
    level, rules = scenario.level, []
    for one in level.coachable:
        if level.can_use(one, Tactic.ADVANCE):
            rules.append(Rule(one.name, Conditions(), (Tactic.ADVANCE,)))
        elif level.pen and one.role is Role.HUNTER:
            rules.append(Rule(one.name, Conditions(), (Tactic.HERD,), target=level.pen))
        elif rng.random() < 0.6:
            target = rng.choice([*level.zones_by_name, *level.item_kinds])
            rules.append(Rule(one.name, Conditions(), (Tactic.GUARD,), target=target))
    first = [
        _rule(rng, level, one, Conditions(**_objective_conditions(rng, level)))
        for one in level.learning_hunters
    ]
    rare = (rule for rule in scenario.coaching.rules if sum(map(bool, rule.when)) > 1)
    return scenario.with_coaching(rules=(*(one for one in first if any(one.when)), *rare, *rules))


def crowded_scenario(rng):
    """Many who patrol, follow and chase in corridors one cell wide, and a prey that lasts."""
    rows = mazes.braided(rng.random(), rng.randint(3, 5), rng.randint(2, 4), rng.choice([0, 0.3]))
    floor = mazes.floor_of(rows)
    pack = (
        hunter(
            "random",
            f"h{n}",
            patrol=rng.sample(floor, 3),
            speed=rng.choice([100, 100, 70]),
            **mazes.WISE,
        )
        for n in range(rng.randint(4, 7))
    )
    hidden = prey([0, len(rows.split())], brain="still")
    hunted = prey(rng.choice(floor), "runner", brain="cunning", actions="4-way")
    rows += "\n" + ".".ljust(len(rows.split()[0]), "#")
    scenario = _with_places(build(*pack, hidden, hunted, world={"map": rows}, turns=80), rng, floor)
    scenario = with_random_rules(scenario, rng, 1)
    patrols = (Rule(one.name, Conditions(), (Tactic.PATROL,)) for one in scenario.level.coachable)
    return scenario.with_coaching(rules=(*scenario.coaching.rules, *patrols))


def with_random_details(scenario, team, rng):
    """Gives a team's SAPs distances, moods to be in, and moods to lead to."""

    def detailed(sap):
        moods = scenario.agent(sap.agent).moods
        has_distance = isinstance(sap.action, Tactic) and sap.action.usual_distance
        return replace(
            sap,
            distance=rng.choice([None, rng.randint(0, 6)]) if has_distance else None,
            become=rng.choice(["", "", *moods]),
            awareness=sap.awareness._replace(mood=rng.choice(["", *moods[1:]])),
            is_flaw=rng.random() < 0.1,
        )

    return replace(team, saps=tuple(map(detailed, team.saps)))
