"""Scenarios with rules, moods and patrols, for the tests of what carries them."""

from tests.mazes import WISE, braided
from tests.scenarios import build, hunter, prey, text_of

MAZE = braided(3, 6, 5, 0.35)
SHY = [
    {"agent": "bold", "when": {}, "action": "chase"},
    {"agent": "shy", "when": {"steps": [0, 5]}, "action": "keep-away"},
    {"agent": "shy", "when": {}, "action": ["chase", "cut-off"]},
]


def ghosts_text(coaching=SHY, rows=MAZE, shy="shy", **learning):
    return text_of(
        *(hunter("random", name, **WISE) for name in ("bold", shy)),
        prey("random", "thief", brain="flee-path", actions="4-way", speed=80),
        world={"map": rows},
        coaching=[one | {"agent": shy} if one["agent"] == "shy" else one for one in coaching],
        learning={"population": 4, "survivors": 1, "games": 20} | learning,
        turns=60,
    )


def watch(**changes):
    """A guard walks a corridor, looking ahead, and calls another when it sees the thief."""
    eyes = WISE | {"sight": 4, "sight_arc": 90, "moods": ["calm", "alert"]}
    seen, calm = {"contact": "seen"}, {"mood": "calm"}
    picture = {"guard": [3, 1], "mate": [1, 3], "thief": [6, 1]}
    coaching = [
        {"when": seen, "action": "chase", "signal": "help", "become": "alert", "board": picture},
        {"when": calm, "action": "patrol"},
    ]
    calls = {"patrol": [[1, 1], [9, 1]], "signals": ["help"], "tells": True}
    return build(
        hunter([1, 1, "W"], "guard", **eyes | calls | changes),
        hunter([1, 3], "mate", **eyes),
        prey([9, 1], "thief", brain="still", actions="4-way"),
        world={"map": "###########\n#.........#\n#.#######.#\n#.........#\n###########"},
        coaching=[
            *({"agent": "guard"} | one for one in coaching),
            {"agent": "mate", "when": {"heard": ["help"]}, "action": "follow", "target": "guard"}
            | {"distance": 1},
        ],
        turns=30,
    )
