"""Recordings: a game as JSON, and who played in it. Several may come in a ZIP file."""

import lzma
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import cast

from xolemas_core.files.file_kinds import FileKind, kind_of_file
from xolemas_core.files.file_value import FileValue
from xolemas_core.files.json_text import (
    CachedTableReader,
    check_kind,
    json_with_line_per_item,
    parse_json,
)
from xolemas_core.files.safe_writing import write_output
from xolemas_core.files.shared_fields import read_action, read_pose
from xolemas_core.files.text import read_bytes, read_text
from xolemas_core.model import InputError, Outcome, Picture, PlayedGame, Recording, Scenario, limits
from xolemas_core.model.errors import blaming
from xolemas_core.model.recording_edits import check_fit

FORMAT = 1
_ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    UnicodeError,
)
_OPTIONAL_KEYS = (
    "format",
    "winner",
    "name",
    "played",
    "seed",
    "fitness_measure",
    "team_notes",
    "taken",
)


def recording_data(recording: Recording) -> dict[str, object]:
    """Return a game under the field names of a recording file."""
    return {
        "caught": recording.outcome.hunters_won,
        "winner": recording.outcome.winner_name,
        "turns": recording.turns,
        "fitness": recording.fitness,
        "trace": [
            {name: [x, y, facing.name] for name, (x, y, facing) in board.items()}
            for board in recording.trace
        ],
        "actions": [
            {name: action.value for name, action in chosen.items()} for chosen in recording.actions
        ],
    }


def played_game_text(played_game: PlayedGame) -> str:
    """Return a played game as the JSON of a recording file."""
    data = recording_data(played_game.game)
    played = {"agent": played_game.agent, "player": played_game.player, "turns": played_game.turns}
    lists = {key: items for key, items in data.items() if isinstance(items, list)}
    head = {key: value for key, value in data.items() if key not in lists}
    return json_with_line_per_item(
        {"format": FORMAT, "name": played_game.name, **head, "played": played}, lists
    )


def save_played_game(
    played_game: PlayedGame, path: Path, inputs: Iterable[Path] = ()
) -> Path | None:
    """Write a recording, and return the copy that was kept of an input it replaces."""
    return write_output(path, FileKind.RECORDING, played_game_text(played_game), inputs)


def load_played_game(
    path: Path, scenario: Scenario, agent: str, player: str, overrides_file: bool = True
) -> PlayedGame:
    """Read a recording as the moves of one agent, and check that it fits the scenario.

    Unless `overrides_file`, a file that says who played which agent overrides `agent` and `player`.
    """
    played_game = read_played_game(
        parse_json(read_text(path), str(path), "recording"), path.stem, agent, player
    )
    if overrides_file and played_game.agent != agent:
        played_game = PlayedGame.of(played_game.name, played_game.game, agent, player)
    with blaming(path):
        check_fit(scenario, played_game)
    return played_game


def load_played_games(
    path: Path, scenario: Scenario, agent: str, player: str, overrides_file: bool = True
) -> list[PlayedGame]:
    """Read a recording, or all those of a folder or a ZIP file, as `load_played_game` does."""
    with _recordings_in(path) as files:
        return [load_played_game(file, scenario, agent, player, overrides_file) for file in files]


def holds_recordings(path: Path) -> bool:
    """Return whether a path is a recording, or a folder or ZIP file that begins with one."""
    try:
        with _recordings_in(path) as files:
            return kind_of_file(files[0]) is FileKind.RECORDING
    except InputError:
        return False


@contextmanager
def _recordings_in(path: Path) -> Iterator[list[Path]]:
    """The files of a ZIP file are read where they are, and are never written to disk."""
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, this never raises)
        if not (files := sorted(file for file in path.glob("*") if _is_json(file.name))):
            raise InputError(f"{path}: this folder has no JSON files")
        yield files
    elif path.suffix.lower() == ".zip":
        try:
            with zipfile.ZipFile(BytesIO(read_bytes(path))) as archive:
                archive.filename = str(path)
                yield _zipped_files(archive)
        except _ZIP_FAULTS as error:
            raise InputError(f"{path}: this ZIP file is damaged, or has a password") from error
    else:
        yield [path]


def _is_json(name: str) -> bool:
    file = PurePosixPath(name)
    return file.suffix.lower() == ".json" and not file.name.startswith(".")


def _zipped_files(archive: zipfile.ZipFile) -> list[Path]:
    members = [one for one in archive.infolist() if _is_json(one.filename) and not one.is_dir()]
    if not members:
        raise InputError(f"{archive.filename}: this ZIP file has no JSON files")
    if sum(one.file_size for one in members) > limits.FILE_BYTES:
        limit = f"{limits.FILE_BYTES // 2**20} MB"
        raise InputError(f"{archive.filename}: unpacked, it is larger than the limit of {limit}")
    # The readers need only `open`, `stem` and a name to show, which both kinds of path have.
    return [cast(Path, zipfile.Path(archive, one.filename)) for one in members]


def read_played_game(root: FileValue, name: str, agent: str, player: str) -> PlayedGame:
    """Build a played game from parsed JSON. The other arguments fill in what the file lacks."""
    check_kind(root, "recording")
    if root.find("format"):
        root.check_format(FORMAT)
    fields = root.table(("caught", "turns", "fitness", "trace", "actions"), _OPTIONAL_KEYS)
    name, game = fields["name"].text() if "name" in fields else name, _read_game(fields)
    if "played" not in fields:
        return PlayedGame.of(name, game, agent, player)
    played = fields["played"].table(("agent", "player", "turns"))
    agent = played["agent"].text()
    turns = sorted({item.whole(0, game.turns - 1) for item in played["turns"].items()})
    if idle := [turn for turn in turns if agent not in game.actions[turn]]:
        played["turns"].fail(f'"{agent}" makes no choice after {idle[0]} turns')
    return PlayedGame(name, game, agent, tuple(turns), played["player"].text())


def _read_game(fields: dict[str, FileValue]) -> Recording:
    turns = fields["turns"].whole(1, limits.TURNS)
    boards, choices = fields["trace"].items("board"), fields["actions"].items("actions of turn")
    if len(choices) != turns:
        fields["actions"].fail(f"has {len(choices):,} entries, but the game has {turns:,} turns")
    if len(boards) != turns + 1:
        fields["trace"].fail(
            f"has {len(boards):,} boards; the start and {turns:,} turns make {turns + 1:,}"
        )
    poses, actions = CachedTableReader(read_pose), CachedTableReader(read_action)
    trace = [Picture(poses.table(board)) for board in boards]
    for board, before, after in zip(boards[1:], trace, trace[1:], strict=False):
        if newcomers := set(after).difference(before):
            board.fail(f'"{min(newcomers)}" is not on the board before')
    caught, fitness = fields["caught"].flag(), fields["fitness"].whole(0, 2**63 - 1)
    outcome = Outcome.caught(turns) if caught else Outcome.undecided(turns)
    if (winner := fields.get("winner")) and winner.raw is not None:
        outcome = winner.choice({"hunters": Outcome.caught, "prey": Outcome.won_by_prey})(turns)
        if outcome.hunters_won != caught:
            winner.fail('must be "hunters" exactly when "caught" is true')
    return Recording.plain(outcome, fitness, trace, [actions.table(made) for made in choices])
