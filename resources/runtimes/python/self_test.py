"""Replays games that XOLEMAS recorded: `python self_test.py [FOLDER]...`, or this folder's."""

import json
import sys
from pathlib import Path
from typing import Any

from brain import Brain, Game


def check(folder: Path) -> bool:
    """Print how many answers agree, and return whether all do."""
    data = json.loads((folder / "brain_data.json").read_bytes())
    record = json.loads((folder / "self_test_data.json").read_bytes())
    draws = (draw / 2**53 for draw in record["draws"])
    names = [agent["name"] for agent in data["agents"]]

    def random() -> float:
        return next(draws, 0.0)

    def board_of(values: list[int]) -> dict[str, list[Any]]:
        rows = (values[at : at + 4] for at in range(0, len(values), 4))
        return {names[number]: [x, y, "NESW"[facing]] for number, x, y, facing in rows}

    brain, game, board, verdicts = Brain(data, random), Game(None, data, random), board_of([]), []
    for call in record["calls"]:
        match call:
            case "game", *values:
                game = Game(board_of(values), data, random)
            case "step", *told:
                game.step({names[told[at]]: told[at + 1] for at in range(0, len(told), 2)})
            case "shows", turn, is_over, winner, *values:
                shown = game.turn, game.is_over, game.winner, game.board
                verdicts.append(shown == (turn, is_over, winner or None, board_of(values)))
            case "taken", count:
                verdicts.append(game.items_taken() == count)
            case "items", *values:
                verdicts.append([value for item in game.items_left() for value in item] == values)
            case "take", x, y:
                brain.take_item(x, y)
            case "noticed", count:
                verdicts.append(brain.items_taken() == count)
            case "mind", number, mood, heading, rule:
                name = names[number]
                mind = game.mood_of(name), game.heading_of(name), game.rule_of(name)
                verdicts.append(mind == (mood or None, heading, rule))
            case "sees", number, x, y, answer:
                verdicts.append(game.sees(names[number], x, y) == answer)
            case "can", number, action, answer:
                by_brain = brain.can_move(names[number], action, game.board)
                verdicts.append(game.can_move(names[number], action) == by_brain == answer)
            case ["reset"]:
                brain.reset()
            case "board", *values:
                board = board_of(values)
            case ["tick"]:
                brain.tick(board)
            case "wall", x, y, is_wall:
                brain.set_wall(x, y, is_wall)
            case "move", number, action:
                verdicts.append(brain.move(names[number], board) == action)
            case "pixel", left, top, x, y:
                there_and_back = brain.to_cell(*brain.to_pixel(x, y))
                verdicts.append(brain.to_cell(left, top) == there_and_back == (x, y))
            case "duration", number, action, hundredths:
                turns = brain.duration(names[number], action)
                verdicts.append(int(turns * 100 + 0.25) == hundredths)
    print(f"{sum(verdicts)} of {len(verdicts)} answers agree with XOLEMAS")
    return all(verdicts)


if __name__ == "__main__":
    results = [check(Path(folder)) for folder in sys.argv[1:] or [str(Path(__file__).parent)]]
    sys.exit(not all(results))
