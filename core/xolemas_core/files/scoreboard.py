"""The `[[scoreboard]]` of a scenario: one table for each game that a person played."""

from typing import Any

from xolemas_core.files.file_value import FileValue
from xolemas_core.model import limits
from xolemas_core.model.scoreboard import Round, RoundResult


def read_scoreboard(value: FileValue) -> tuple[Round, ...]:
    """Read the rounds. They may name agents and teams that the scenario no longer has."""
    return tuple(map(_read_round, value.items("round")))


def _read_round(value: FileValue) -> Round:
    fields = value.table(
        ("player", "agent", "team", "result", "turns"), ("items", "practices", "level")
    )
    return Round(
        fields["player"].text(),
        fields["agent"].text(),
        fields["team"].text(),
        fields["result"].member(RoundResult),
        fields["turns"].whole(0, limits.TURNS),
        fields["items"].whole(0, limits.ITEMS) if "items" in fields else 0,
        tuple(one.text() for one in fields["practices"].items()) if "practices" in fields else (),
        fields["level"].text() if "level" in fields else "",
    )


def round_data(one: Round) -> dict[str, Any]:
    """Return the keys and values of a round's table."""
    optional = {"items": one.items, "practices": list(one.practices), "level": one.level}
    return {
        "player": one.player,
        "agent": one.agent,
        "team": one.team,
        "result": one.result.value,
        "turns": one.turns,
    } | {key: value for key, value in optional.items() if value}
