"""Makes the manual's picture of each tactic, from a game that the engine plays.

.venv/bin/python -m docs.make_tactic_pictures
"""

import io
import os
from pathlib import Path
from typing import Any

from PIL import Image
from PySide6.QtWidgets import QApplication

from tests.mazes import WISE
from tests.scenarios import build, hunter, prey
from xolemas.board.image_export import png
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_scene import replay_scene
from xolemas.theme import LIGHT
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Team
from xolemas_core.model.costumes import costumes_of

Table = dict[str, Any]

FOLDER = Path(__file__).with_name("pictures")
WIDTH = 420
FIELD = "\n".join(["." * 13] * 9)
PEN = {"zones": [{"name": "pen", "area": [0, 3, 2, 3]}], "goal": "herd", "pen": "pen"}
BLOCKS = """
.............
.............
..###...###..
..###...###..
..###...###..
..###...###..
..###...###..
.............
.............
"""
CORRIDORS = """
#############
#...........#
#.####.####.#
#.####.####.#
#.####.####.#
#.####.####.#
#.####.####.#
#...........#
#############
"""
ROOMS = """
....#...#....
....#...#....
.............
....#...#....
##.###.###.##
....#...#....
.............
....#...#....
....#...#....
"""


def guard(name: str, start: list[int], **more: Any) -> Table:
    return hunter(start, name, **WISE, sprite="guard", **more)


def thief(start: list[int | str]) -> Table:
    return prey(start, "thief", brain="still", actions="4-way", sprite="thief")


def always(action: str, *names: str, **more: str) -> list[Table]:
    return [{"agent": name, "when": {}, "action": action, **more} for name in names]


def scenes() -> dict[str, tuple[str, list[Table], dict[str, str], int]]:
    """For each tactic: the map, the agents, more keys of their rule, and the turn to show."""
    lap = [[1, 1], [11, 1], [11, 7], [1, 7]]
    ring = [guard(name, [0, 3 + row]) for row, name in enumerate(["Ada", "Bo", "Cy", "Di"])]
    dog = WISE | {"actions": "8-way", "sprite": "dog"}
    dogs = [hunter([4, y], name, **dog) for name, y in (("Fly", 8), ("Moss", 0))]
    sheep = prey([8, 4], "sheep", actions="4-way", sight=3, speed=60, sprite="sheep")
    pair = [guard("Ada", [6, 4]), guard("Bo", [6, 3])]
    runner, fugitive = (thief(start) | {"brain": "flee-path"} for start in ([9, 1], [6, 4]))
    eyes = {"sight": 3, "sight_arc": 120}
    return {
        "patrol": (BLOCKS, [guard("Ada", [1, 1], patrol=lap), thief([6, 4])], {}, 20),
        "ambush": (CORRIDORS, [guard("Ada", [4, 7]), thief([9, 1, "E"])], {}, 12),
        "hold": (FIELD, [guard("Ada", [0, 4]), guard("Bo", [8, 4]), thief([7, 4])], {}, 6),
        "circle": (FIELD, [*ring, thief([7, 4])], {}, 20),
        "search": (
            ROOMS,
            [guard("Ada", [0, 2], **eyes), guard("Bo", [1, 2], **eyes), thief([12, 8])],
            {},
            16,
        ),
        "follow": (
            BLOCKS,
            [guard("Ada", [3, 1], patrol=lap[1:] + lap[:1]), guard("Bo", [0, 4]), thief([6, 4])],
            {"target": "Ada"},
            12,
        ),
        "guard": (FIELD, [guard("Ada", [5, 0]), thief([11, 4])], {"target": "gem"}, 8),
        "corner": (CORRIDORS, [*pair, runner], {}, 9),
        "outwit": (CORRIDORS, [guard("Ada", [4, 7]), guard("Bo", [1, 4]), fugitive], {}, 7),
        "herd": (FIELD, [*dogs, sheep], {"target": "pen"}, 16),
    }


def main() -> None:
    os.environ.update(QT_QPA_PLATFORM="offscreen")
    QApplication([])
    for tactic, (rows, agents, keys, turn) in scenes().items():
        names = [agent["name"] for agent in agents[:-1]]
        leaders = [name for name in names if name == keys.get("target")]
        doers = [name for name in names if name not in leaders]
        scenario = build(
            *agents,
            world={"map": rows},
            coaching=always("patrol", *leaders) + always(tactic, *doers, **keys),
            places={"gem": [2, 4]} if tactic == "guard" else None,
            turns=turn,
            **(PEN if tactic == "herd" else {}),
        )
        game = play(scenario)
        replay = Replay(scenario, Team(), game, tactic)
        scene = replay_scene(replay, costumes_of(scenario), game.turns, True)
        image = Image.open(io.BytesIO(png(scene, LIGHT, None)))
        image.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
        image.save(FOLDER / f"tactic-{tactic}.png", optimize=True)


if __name__ == "__main__":
    main()
