"""What has been chosen in the preview so far, and the scenario that comes of it."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from xolemas_core.levels.guess import guess_walls
from xolemas_core.levels.layout import Layout
from xolemas_core.levels.level import LevelFile
from xolemas_core.levels.making import Casting, Outcome, new_scenario
from xolemas_core.levels.picks import Picks, read_picks
from xolemas_core.levels.reimport import reimported
from xolemas_core.levels.starts import Starts
from xolemas_core.model import Cell, Edges, FrozenMap, InputError, Scenario

_UNSURE = "No layer is clearly the walls, so this is a guess: tick the right ones."


class Draft(QObject):
    changed = Signal()
    refused = Signal(str)
    """A choice cannot be had, and the last one stands."""

    def __init__(self, file: LevelFile, old: Scenario | None) -> None:
        """Given a scenario, the level is imported into it again."""
        super().__init__()
        self._file, self.old = file, old
        self.casting = Casting()
        self.layout, self._doubts = self._first_layout(old.world.edges if old else None)
        self.outcome = self._make(self.layout, self.casting)

    @property
    def warnings(self) -> list[str]:
        losses = [f"This cannot follow, and is lost: {', '.join(self.outcome.losses)}."] if self.outcome.losses else []
        return [*losses, *self._doubts, *self.outcome.notes]

    def choose_level(self, name: str) -> None:
        try:
            layout, doubts = self._open(name, self.layout.chosen_edges)
        except InputError as error:
            self._refuse(error)
        else:
            self._try(layout, self._unplaced(), doubts)

    def choose_walls(self, picks: Picks) -> None:
        layout = replace(self.layout, picks=picks)
        self._try(layout, self.casting if layout.grid == self.layout.grid else self._unplaced(), [])

    def choose_edges(self, edges: Edges) -> None:
        self._try(replace(self.layout, chosen_edges=edges), self.casting, self._doubts)

    def choose_starts(self, starts: Starts) -> None:
        self._try(self.layout, replace(self._unplaced(), starts=starts), self._doubts)

    def choose_hunters(self, count: int) -> None:
        self._try(self.layout, replace(self.casting, hunters=count), self._doubts)

    def place(self, name: str, cell: Cell | None) -> None:
        self._try(self.layout, replace(self.casting, placed=self.casting.placed | {name: cell}), self._doubts)

    def _unplaced(self) -> Casting:
        return replace(self.casting, placed=FrozenMap())

    def _first_layout(self, edges: Edges | None) -> tuple[Layout, list[str]]:
        """The remembered level, or else the first that can be read."""
        remembered = self.old.source.level if self.old and self.old.source else None
        if remembered in self._file.levels:
            return self._open(remembered or "", edges)
        problems, gone = [], [f'The level "{remembered}" is no longer in the file.'] if remembered else []
        for name in self._file.levels:
            try:
                layout, doubts = self._open(name, edges)
            except InputError as error:
                problems.append(error)
            else:
                return layout, gone + doubts
        raise problems[0]

    def _open(self, name: str, edges: Edges | None) -> tuple[Layout, list[str]]:
        level, doubts = self._file.levels[name](), []
        if self.old and self.old.source and self.old.source.layers:
            try:
                return Layout(self._file, name, level, read_picks(level, self.old.source.layers), edges), []
            except InputError as error:
                doubts.append(f"Last time's walls are gone, so these are a guess: {error}")
        picks, is_clear = guess_walls(level)
        return Layout(self._file, name, level, picks, edges), doubts or ([] if is_clear else [_UNSURE])

    def _make(self, layout: Layout, casting: Casting) -> Outcome:
        return reimported(self.old, layout, casting) if self.old else new_scenario(layout, casting)

    def _try(self, layout: Layout, casting: Casting, doubts: list[str]) -> None:
        try:
            self.outcome = self._make(layout, casting)
        except InputError as error:
            self._refuse(error)
        else:
            self.layout, self.casting, self._doubts = layout, casting, doubts
            self.changed.emit()

    def _refuse(self, error: InputError) -> None:
        self.changed.emit()
        self.refused.emit(str(error))
