"""Generated scenarios with rules, and a plain check that a game kept to them."""

import random
from itertools import combinations

from tests.mazes import WISE, braided, floor_of, scattered, steps_to
from tests.scenarios import build, hunter, prey
from xolemas_core.model import Contact, Tactic, limits
from xolemas_core.model.pickups import pickups, signals_up

MOODS = ["calm", "wary", "angry"]


def _any_when(rng):
    def span(most):
        least = rng.choice([0, rng.randint(0, most)])
        return [least, least + rng.randint(0, most)]

    contacts = [contact.value for contact in Contact]
    pool = {
        "contact": rng.sample(contacts, rng.randint(1, 2)),
        "steps": span(7),
        "mate_steps": span(5),
        "nearest": rng.random() < 0.5,
        "surrounded": rng.randint(2, 8),
        "heard": ["now"],
        "mood": rng.choice(MOODS),
        "mood_turns": span(6),
        "in": "hall",
        "quarry_in": "hall",
        "taken": span(3),
    }
    return dict(rng.sample(sorted(pool.items()), rng.choice([1, 1, 2])))


def _any_rule(rng, name, names):
    # Only a prey advances, and one target cannot be both a zone and an agent.
    left_out = {"advance", rng.choice(["herd", "follow"])}
    tactics = [tactic for tactic in WISE["tactics"] if tactic not in left_out]
    actions = rng.sample([*tactics, "N", "stay"], rng.choice([1, 1, 2, 3]))
    targets = ["hall"] if "herd" in actions else [n for n in names if n != name]
    targets += [] if {"herd", "follow"} & {*actions} else ["hall", "coin"]
    rule = {"agent": name, "when": _any_when(rng), "action": actions}
    keys = {
        "place": ("door", "go-to" in actions),
        "target": (rng.choice(targets), {"follow", "guard", "herd"} & {*actions}),
        "distance": (rng.randint(1, 4), {"hold", "circle"} & {*actions} and rng.random() < 0.5),
        "signal": ("now", rng.random() < 0.3),
        "become": (rng.choice(MOODS), rng.random() < 0.4),
    }
    return rule | {key: value for key, (value, is_wanted) in keys.items() if is_wanted}


def ruled(seed, learner="guided"):
    """Three hunters with random rules and hints. Odd seeds have chance."""
    rng = random.Random(seed)
    rows = braided(seed, 5, 4, 0.5) if seed % 4 < 2 else scattered(seed, 10, 8, 0.12)
    floor, names = floor_of(rows), ["a", "b", "c"]
    cells = rng.sample(floor, 5)
    pack = []
    for name, cell in zip(names, cells, strict=False):
        eyes = {"sight": rng.randint(2, 5), "sight_arc": rng.choice([90, 360]), "hearing": 1}
        pack.append(
            hunter(cell, name, **WISE, moods=MOODS, signals=["now"], patrol=rng.sample(floor, 2))
            | {"speed": rng.choice([100, 70]), "tells": rng.random() < 0.5}
            | (eyes if rng.random() < 0.5 else {})
        )
    rules = [_any_rule(rng, name, names) for name in names for _ in range(rng.randint(1, 4))]
    rules.append(_any_rule(rng, "c", names) | {"when": {}})
    hints = [
        {"agent": name, "board": {"prey": cells[3]}, "action": "chase", "reach": 50 * (seed % 3)}
        for name in names[: seed % 3]
    ]
    return build(
        *pack,
        prey("random" if seed % 2 else cells[3], brain="flee-path", actions="4-way"),
        world={"map": rows},
        places={"door": cells[4]},
        zones=[{"name": "hall", "area": [2, 1, 5, 5]}],
        items=[{"kind": "coin", "at": rng.sample(floor, 12), "signal": "now", "lasts": 3}],
        coaching=rules + hints,
        learning={"learner": learner, "population": 12, "survivors": 2},
        turns=40,
    )


def _is_in_hull(points):
    """Of the origin: on a segment, or in a triangle."""

    def cross(a, b):
        return a[0] * b[1] - a[1] * b[0]

    for a, b in combinations(points, 2):
        if cross(a, b) == 0 and a[0] * b[0] + a[1] * b[1] <= 0:
            return True
    triangles = ([cross(a, b), cross(b, c), cross(c, a)] for a, b, c in combinations(points, 3))
    return (0, 0) in points or any(min(one) > 0 or max(one) < 0 for one in triangles)


def _holds(scenario, game, name, turn, when, mood, mood_turns, heard, taken):
    board, belief = game.trace[turn], game.belief(name, turn)
    mates = [board[mate.name][:2] for mate in scenario.level.teammates(scenario.agent(name))]
    own, is_known = board[name][:2], bool(belief.quarry)

    def within(bounds, value):
        return bounds is None or bounds[0] <= value <= bounds[1]

    if when.contact and belief.awareness.contact not in when.contact:
        return False
    if when.mood not in ("", mood) or not within(when.mood_turns, mood_turns) or when.heard - heard:
        return False
    hall = scenario.level.zones[0].area
    if not within(when.taken, taken) or (when.zone and not hall.contains(*own)):
        return False
    if when.quarry_in and not (is_known and hall.contains(*belief.cell)):
        return False
    if when.mate_steps:
        apart = steps_to(scenario, name, own)
        if not within(when.mate_steps, min(apart.get(mate, limits.NO_WAY) for mate in mates)):
            return False
    if (when.steps, when.nearest, when.surrounded) == (None, None, None):
        return True
    if not is_known:
        return False
    field = steps_to(scenario, name, belief.cell)
    steps, *theirs = (field.get(cell, limits.NO_WAY) for cell in (own, *mates))
    offsets = [(x - belief.cell[0], y - belief.cell[1]) for x, y in (own, *mates)]
    near = [one for one in offsets if max(map(abs, one)) <= (when.surrounded or 0)]
    return (
        within(when.steps, steps)
        and when.nearest in (None, steps <= min(theirs))
        and (when.surrounded is None or _is_in_hull(near))
    )


def check_obeyed(scenario, game):
    """Work out anew which rule held for each choice. Return how many choices a rule held for."""
    names = [agent.name for agent in scenario.level.coachable]
    moods, coming = dict.fromkeys(names, (MOODS[0], 0)), dict.fromkeys(names, MOODS[0])
    signals, count = dict.fromkeys(names, ""), 0
    taken = pickups(scenario.level, game)
    for turn, made in enumerate(game.actions):
        raised, count_taken = dict(signals), sum(pickup.turn <= turn for pickup in taken)
        for name in filter(made.__contains__, names):
            if coming[name] != moods[name][0]:
                moods[name] = coming[name], turn
            (mood, since), order = moods[name], game.orders[name, turn]
            heard = {raised[other] for other in names if other != name}
            heard |= signals_up(scenario.level, taken, turn).keys()
            signals[name], coming[name] = order.signal, order.become or mood
            holding = (
                (place, rule)
                for place, rule in enumerate(scenario.coaching.rules_of(name))
                if _holds(
                    scenario, game, name, turn, rule.when, mood, turn - since, heard, count_taken
                )
            )
            place, rule = next(holding, (None, None))
            assert game.rules_applied.get((name, turn)) == place
            if rule:
                count += 1
                wanted = rule.orders[rule.actions.index(order.action)]
                assert all(one in ("", None, own) for one, own in zip(wanted, order, strict=True))
                if order.action is Tactic.WAIT or not isinstance(order.action, Tactic):
                    assert made[name] == order.action.replace("wait", "stay")
    return count
