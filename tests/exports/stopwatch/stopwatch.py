"""Prints the microseconds that each recorded board's moves take."""

import json
import time
from pathlib import Path

from brain import Brain

data, record = (
    json.loads(Path(name).read_bytes()) for name in ("brain_data.json", "self_test_data.json")
)
brain, names, turns = Brain(data), [agent["name"] for agent in data["agents"]], []
for call, *values in record["calls"]:
    if call == "board":
        turns.append(
            ({names[values[at]]: values[at + 1 : at + 4] for at in range(0, len(values), 4)}, [])
        )
    elif call == "move":
        turns[-1][1].append(names[values[0]])
for board, asked in turns:
    start = time.perf_counter()
    for name in asked:
        brain.move(name, board)
    print("took", (time.perf_counter() - start) * 1e6)
