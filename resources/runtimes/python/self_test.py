"""Replays decisions that XOLEMAS recorded: `python self_test.py [FOLDER]...`, by default for this folder."""

import json
import sys
from pathlib import Path

from brain import Brain


def check(folder: Path) -> bool:
    data, record = (
        json.loads((folder / name).read_bytes())
        for name in ("brain_data.json", "self_test_data.json")
    )
    draws = (draw / 2**53 for draw in record["draws"])
    brain, names = (
        Brain(data, lambda: next(draws, 0.0)),
        [agent["name"] for agent in data["agents"]],
    )
    board: dict[str, list[int]] = {}
    verdicts = []
    for call, *values in record["calls"]:
        if call == "reset":
            brain.reset()
        elif call == "board":
            board = {names[values[at]]: values[at + 1 : at + 4] for at in range(0, len(values), 4)}
        elif call == "tick":
            brain.tick(board)
        elif call == "wall":
            brain.set_wall(*values)
        elif call == "move":
            verdicts.append(brain.move(names[values[0]], board) == values[1])
        elif call == "pixel":
            verdicts.append(
                brain.to_cell(*values[:2])
                == brain.to_cell(*brain.to_pixel(*values[2:]))
                == (*values[2:],)
            )
        elif call == "duration":
            verdicts.append(
                int(brain.duration(names[values[0]], values[1]) * 100 + 0.25) == values[2]
            )
    print(f"{sum(verdicts)} of {len(verdicts)} answers agree with XOLEMAS")
    return all(verdicts)


if __name__ == "__main__":
    results = [check(Path(folder)) for folder in sys.argv[1:] or [str(Path(__file__).parent)]]
    sys.exit(not all(results))
