"""Saving pictures, animations and tables."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from xolemas.board.image_export import gif, png
from xolemas.board.view import BoardView
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.playback.replay import BURST_TURNS, Replay
from xolemas.session.playback.replay_scene import replay_scene
from xolemas.session.scene import Scene
from xolemas.session.training.learning_speed import turns_worth_watching
from xolemas.theme import Colours, Theme
from xolemas.window.files.dialogs import FileDialogs
from xolemas_core.files.experiment import Row, save_csv
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.safe_writing import write_output
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import check_stop
from xolemas_core.model.costumes import Costumes, costumes_of

_FRAMES_A_TURN = 2
_FRAME_MILLISECONDS = 40
_MOST_FRAMES = 400


def _write_gif(
    replay: Replay,
    costumes: Costumes,
    colours: Colours,
    with_trails: bool,
    path: Path,
    _: BatchRunner,
) -> Path | None:
    """A long game is sped up."""
    end = turns_worth_watching(replay.game) + BURST_TURNS * replay.game.outcome.is_decided
    step = max(math.ceil(end * _FRAMES_A_TURN / _MOST_FRAMES), 1) / _FRAMES_A_TURN

    def scenes() -> Iterator[Scene]:
        for index in range(math.ceil(end / step) + 1):
            check_stop()
            yield replay_scene(replay, costumes, min(index * step, end), with_trails)

    return write_output(path, FileKind.ANIMATION, gif(scenes(), colours, _FRAME_MILLISECONDS))


class PictureFiles(QObject):
    """Saves replays, boards and the experiment's results as files."""

    def __init__(self, dialogs: FileDialogs, theme: Theme, engine: JobRunner) -> None:
        super().__init__(dialogs)
        self._dialogs = dialogs
        self._theme = theme
        self._engine = engine

    def save_gif(self, replay: Replay | None, with_trails: bool) -> None:
        """Ask for a file, and draw a replay into it in the background."""
        if replay and (path := self._dialogs.ask_new("Save the replay", FileKind.ANIMATION)):
            job = LatestJob(self._engine, JobQueue.STUDY, self)
            job.answered.connect(partial(self._dialogs.confirm_save, f"Saved {path.name}"))
            job.refused.connect(
                lambda why: self._dialogs.failed.emit(f"The replay was not saved.\n{why}")
            )
            costumes = costumes_of(self._dialogs.document.scenario)
            job.ask(partial(_write_gif, replay, costumes, self._theme.colours, with_trails, path))
            self._dialogs.remarked.emit(f"Drawing {path.name}…")

    def save_png(self, board: BoardView) -> None:
        """Ask for a file, and save what a board shows in it."""
        picture = partial(png, board.scene, self._theme.colours, board.overlay)
        if path := self._dialogs.ask_new(
            f"Save the {board.accessibleName().lower()}", FileKind.PICTURE
        ):
            with self._dialogs.noticing("The picture was not saved."):
                self._dialogs.confirm_save(
                    f"Saved {path.name}", write_output(path, FileKind.PICTURE, picture())
                )

    def save_table(self, rows: list[Row]) -> None:
        """Ask for a file, and save an experiment's results in it as CSV."""
        if path := self._dialogs.ask_new("Save the results", FileKind.RESULTS):
            with self._dialogs.noticing("The results were not saved."):
                save_csv(rows, path)
                self._dialogs.succeeded.emit(f"Saved {path.name}")

    def save_chart(self, rows: list[Row]) -> None:
        """Ask for a file, and save a chart of an experiment's results in it."""
        from xolemas_core.pictures.chart import save_chart

        if path := self._dialogs.ask_new("Save the chart", FileKind.PICTURE, "chart"):
            with self._dialogs.noticing("The chart was not saved."):
                self._dialogs.confirm_save(f"Saved {path.name}", save_chart(rows, path))
