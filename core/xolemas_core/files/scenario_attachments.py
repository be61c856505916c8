"""The `[[games]]`, `[[doubles]]` and `[[teams]]` of a scenario.

Each embeds the text of a file, so that one save keeps everything.
"""

from collections import Counter

from xolemas_core.files.double import read_double
from xolemas_core.files.file_value import FileValue, suggestion
from xolemas_core.files.json_text import parse_json
from xolemas_core.files.recording import read_played_game
from xolemas_core.files.shared_fields import named
from xolemas_core.files.team import parse_team
from xolemas_core.files.toml_text import TomlLiteralString
from xolemas_core.model import Brain, FrozenMap, Scenario
from xolemas_core.model.played_game import YOU

# What a literal TOML string cannot hold. In JSON these occur only within strings, where they may be
# escaped.
_ESCAPES = str.maketrans({"'": r"\u0027", "\x7f": r"\u007f"})


def _embedded_files(fields: dict[str, FileValue], key: str, kind: str) -> list[FileValue]:
    items = fields[key].items(key.removesuffix("s")) if key in fields else []
    return [
        parse_json(item.table((kind,))[kind].text(), f"{item.source}: {item.place[-1]}", kind)
        for item in items
    ]


def read_attachments(fields: dict[str, FileValue], scenario: Scenario) -> Scenario:
    """Return the scenario with the games, doubles and teams that its file embeds."""
    games = enumerate(_embedded_files(fields, "games", "recording"), 1)
    played_games = tuple(
        read_played_game(root, f"Game {number}", scenario.agents[0].name, YOU)
        for number, root in games
    )
    doubles = tuple(map(read_double, _embedded_files(fields, "doubles", "brain")))
    names = [double.name for double in doubles]
    for key, listed in (
        ("games", [played_game.name for played_game in played_games]),
        ("doubles", names),
    ):
        if len(set(listed)) < len(listed):
            fields[key].fail(f'two are called "{Counter(listed).most_common(1)[0][0]}"')
    for agent in scenario.agents:
        if agent.brain is Brain.CAPTURED and agent.double not in names:
            advice = f"; {suggestion(agent.double, names)}" if names else ""
            fields["agents"].called(f'agent "{agent.name}", double').fail(
                f'there is no double "{agent.double}"{advice}'
            )
    kept = named(fields["teams"].items("team") if "teams" in fields else [], "team")
    texts = {name: item.table(("name", "team"))["team"].text() for name, item in kept.items()}
    teams = (
        (name, parse_team(text, scenario, f'{kept[name].source}: team "{name}"'))
        for name, text in texts.items()
    )
    return scenario.with_attachments(games=played_games, doubles=doubles, teams=FrozenMap(teams))


def embedded(text: str) -> TomlLiteralString:
    """Return JSON in a form that a literal TOML string can hold."""
    return TomlLiteralString(text.translate(_ESCAPES))
