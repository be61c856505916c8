"""A game as JSON."""

from xolemas_core.model import Recording


def recording_data(recording: Recording) -> dict[str, object]:
    return {
        "caught": recording.caught,
        "turns": recording.turns,
        "fitness": recording.fitness,
        "trace": [{name: [x, y, facing.name] for name, (x, y, facing) in board.items()} for board in recording.trace],
        "actions": [{name: action.value for name, action in chosen.items()} for chosen in recording.actions],
    }
