"""Loads the art of imported levels in the background, and keeps it for all boards and cards."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from xolemas.board.art_image import ArtImage
from xolemas_core.levels.art.source import ArtSource, LevelLook
from xolemas_core.levels.files_read import noting_reads
from xolemas_core.levels.local_paths import file_state
from xolemas_core.model import InputError

_MOST_KEPT = 3
_FileState = tuple[int, int] | None


class _Loaded(NamedTuple):
    image: ArtImage | None
    problem: str
    files: dict[Path, _FileState]
    """Each as it was just before it was read."""


def _load(source: ArtSource) -> _Loaded:
    from xolemas_core.levels.art.level_art import draw_level

    files: dict[Path, _FileState] = {}

    def note(path: Path) -> None:
        files.setdefault(path, file_state(path))

    note(Path(source.file))
    try:
        with noting_reads(note):
            picture = draw_level(source)
    except InputError as error:
        return _Loaded(None, f"The level is shown without its art: {error}.", files)
    return _Loaded(picture and ArtImage(picture), "", files)


class ArtStore(QObject):
    """The art of the last few levels. Any thread may ask for it."""

    changed = Signal()
    """Some art has been loaded, or all has been shown or hidden."""
    _finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.is_shown = True
        self._lock = threading.Lock()
        self._worker = ThreadPoolExecutor(1, "art")
        self._loaded: dict[ArtSource, _Loaded] = {}
        self._jobs: dict[ArtSource, Future[None]] = {}
        self._finished.connect(self._announce)

    def show(self, is_shown: bool) -> None:
        """Switch between the levels' own art and the plain view."""
        self.is_shown = is_shown
        self.changed.emit()

    def image(self, look: LevelLook | None) -> ArtImage | None:
        """Return the art to draw now, and start to load it if need be. None is the plain view."""
        if not (look and self.is_shown):
            return None
        source = look.source
        with self._lock:
            if loaded := self._loaded.pop(source, None):
                self._loaded[source] = loaded
                return loaded.image
            # Until it is there, the same level with other objects left out serves.
            alike = [own.image for other, own in self._loaded.items() if other[:3] == source[:3]]
        self.refresh(look)
        return alike[-1] if alike else None

    def problem(self, look: LevelLook | None) -> str:
        """Return why a level's art could not be loaded, or nothing."""
        loaded = self._loaded.get(look.source) if look else None
        return loaded.problem if loaded else ""

    def refresh(self, look: LevelLook) -> Future[None]:
        """Load a level's art in the background, unless none of its files has changed."""
        with self._lock:
            if look.source not in self._jobs:
                self._jobs[look.source] = self._worker.submit(self._update, look.source)
            return self._jobs[look.source]

    def wait(self, look: LevelLook | None) -> None:
        """Return once a level's art is loaded, if art is shown."""
        if look and self.is_shown:
            self.refresh(look).result()

    def _update(self, source: ArtSource) -> None:
        try:
            old = self._loaded.get(source)
            if old and all(file_state(path) == state for path, state in old.files.items()):
                return
            loaded = _load(source)
            with self._lock:
                others = [item for item in self._loaded.items() if item[0] != source]
                self._loaded = dict([*others, (source, loaded)][-_MOST_KEPT:])
            self._finished.emit()
        finally:
            with self._lock:
                del self._jobs[source]

    def _announce(self) -> None:
        """On the window's thread, whichever one loaded the art."""
        self.changed.emit()


art_store = ArtStore()
"""Painters are plain functions, so all boards share one store."""
