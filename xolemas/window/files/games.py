"""Games and doubles as files of their own."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from xolemas.modes.play import PlayMode
from xolemas.session.document import Document
from xolemas.session.editing.double_edits import (
    fresh_double_name,
    with_new_games,
)
from xolemas.widgets.basic_widgets import Actions
from xolemas.window.files.dialogs import FileDialogs
from xolemas_core.files.double import load_double, save_double
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.recording import load_played_games, save_played_game
from xolemas_core.model.wording import counted


class GameFiles(QObject):
    """Loads and saves played games and doubles."""

    games_loaded = Signal()

    def __init__(
        self, dialogs: FileDialogs, document: Document, mode: PlayMode, actions: Actions
    ) -> None:
        super().__init__(dialogs)
        self._dialogs = dialogs
        self._document = document
        self._mode = mode
        for name, handler in {
            "load_games": self._load_games,
            "save_game": self._save_game,
            "load_double": self._load_double,
            "save_double": self._save_double,
        }.items():
            actions[name].triggered.connect(handler)

    def _load_games(self) -> None:
        if paths := self._dialogs.ask_several("Load games", "games"):
            self.open_games(paths)

    def open_games(self, paths: list[Path]) -> None:
        """Load all games or none, and show the last. Other people's come with an offer to practise.

        A file that does not say who played is taken for the present player's, as the present agent.
        """
        play_session = self._mode.play_session
        play_session.end()
        with self._dialogs.noticing("No game was loaded."):
            before = self._document.state
            who = play_session.agent.name, play_session.player
            games = [
                played
                for path in paths
                for played in load_played_games(path, before.scenario, *who, overrides_file=False)
            ]
            state, count = with_new_games(before, games)
            self._dialogs.inputs.update(paths)
            if count:
                self._document.edit(f"load {counted(count, 'game')}", state)
                self.games_loaded.emit()
                mode = self._mode
                mode.turn_to(mode.setup if mode.series.guest_games else mode.games)
                play_session.show_played_game(state.scenario.attachments.games[-1])
            known = f". The scenario already had {len(games) - count}" * (count < len(games))
            self._dialogs.succeeded.emit(f"Loaded {counted(count, 'game')}{known}")

    def _save_game(self) -> None:
        played = self._mode.games.chosen[0]
        if path := self._dialogs.ask_new("Save the game", FileKind.RECORDING, played.name):
            with self._dialogs.noticing("The game was not saved."):
                self._dialogs.confirm_save(
                    f"Saved {path.name}", save_played_game(played, path, self._dialogs.inputs)
                )

    def _load_double(self) -> None:
        for path in self._dialogs.ask_several("Load doubles", "brain"):
            with self._dialogs.noticing("The double was not loaded."):
                double = load_double(path)
                self._dialogs.inputs.add(path)
                name = fresh_double_name(self._document.state, double.name)
                self._mode.doubles.put(f"load {name}", replace(double, name=name))
                self._dialogs.succeeded.emit(f"Loaded “{name}”")

    def _save_double(self) -> None:
        if (double := self._mode.doubles.chosen) and (
            path := self._dialogs.ask_new("Save the double", FileKind.BRAIN, double.name)
        ):
            with self._dialogs.noticing("The double was not saved."):
                self._dialogs.confirm_save(
                    f"Saved {path.name}", save_double(double, path, self._dialogs.inputs)
                )
