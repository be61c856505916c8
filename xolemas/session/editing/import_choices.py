"""What has been chosen in the preview so far, and the scenario that comes of it."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from xolemas_core.levels.new_scenario import AgentOptions, ImportResult, new_scenario
from xolemas_core.levels.reimport import reimported
from xolemas_core.levels.source_level import LevelFile
from xolemas_core.levels.start_positions import StartPositions
from xolemas_core.levels.wall_guess import guess_walls
from xolemas_core.levels.wall_layers import WallChoice, read_wall_choice
from xolemas_core.levels.wall_layout import WallLayout
from xolemas_core.model import Cell, Edges, FrozenMap, InputError, Scenario

_UNSURE = "No layer is clearly the walls, so this is a guess: tick the right ones."


class ImportChoices(QObject):
    """The choices for importing a level, and the scenario that they give."""

    changed = Signal()
    refused = Signal(str)
    """A choice cannot be had, and the last one stands."""

    def __init__(self, file: LevelFile, old: Scenario | None) -> None:
        """Given a scenario, the level is imported into it again."""
        super().__init__()
        self._file, self.old = file, old
        self.agent_options = AgentOptions()
        self.layout, self._doubts = self._first_layout(old.world.edges if old else None)
        self.outcome = self._make(self.layout, self.agent_options)

    @property
    def warnings(self) -> list[str]:
        """What would be lost, what is only guessed, and the importer's notes."""
        losses = (
            [f"This cannot follow, and is lost: {', '.join(self.outcome.losses)}."]
            if self.outcome.losses
            else []
        )
        return [*losses, *self._doubts, *self.outcome.notes]

    def choose_level(self, name: str) -> None:
        """Switch to another of the file's levels, and forget the placed starts."""
        try:
            layout, doubts = self._open(name, self.layout.chosen_edges)
        except InputError as error:
            self._refuse(error)
        else:
            self._try(layout, self._unplaced(), doubts)

    def choose_walls(self, wall_choice: WallChoice) -> None:
        """Say which values of which layers are walls."""
        layout = replace(self.layout, wall_choice=wall_choice)
        self._try(
            layout, self.agent_options if layout.grid == self.layout.grid else self._unplaced(), []
        )

    def choose_edges(self, edges: Edges) -> None:
        """Say what happens at the edge of the board."""
        self._try(replace(self.layout, chosen_edges=edges), self.agent_options, self._doubts)

    def choose_starts(self, starts: StartPositions) -> None:
        """Say where the starts come from, and forget those that were placed."""
        self._try(self.layout, replace(self._unplaced(), starts=starts), self._doubts)

    def choose_hunters(self, count: int) -> None:
        """Say how many hunters the scenario gets."""
        self._try(self.layout, replace(self.agent_options, hunters=count), self._doubts)

    def place(self, name: str, cell: Cell | None) -> None:
        """Put an agent's start on a cell or, given None, make it random."""
        self._try(
            self.layout,
            replace(self.agent_options, placed=self.agent_options.placed | {name: cell}),
            self._doubts,
        )

    def _unplaced(self) -> AgentOptions:
        return replace(self.agent_options, placed=FrozenMap())

    def _first_layout(self, edges: Edges | None) -> tuple[WallLayout, list[str]]:
        """The remembered level, or else the first that can be read."""
        remembered = (
            self.old.attachments.source.level if self.old and self.old.attachments.source else None
        )
        if remembered in self._file.levels:
            return self._open(remembered or "", edges)
        problems = []
        gone = [f'The level "{remembered}" is no longer in the file.'] if remembered else []
        for name in self._file.levels:
            try:
                layout, doubts = self._open(name, edges)
            except InputError as error:
                problems.append(error)
            else:
                return layout, gone + doubts
        raise problems[0]

    def _open(self, name: str, edges: Edges | None) -> tuple[WallLayout, list[str]]:
        level, doubts = self._file.levels[name](), []
        if self.old and self.old.attachments.source and self.old.attachments.source.layers:
            try:
                return WallLayout(
                    self._file,
                    name,
                    level,
                    read_wall_choice(level, self.old.attachments.source.layers),
                    edges,
                ), []
            except InputError as error:
                doubts.append(f"Last time's walls are gone, so these are a guess: {error}")
        wall_choice, is_clear = guess_walls(level)
        return WallLayout(self._file, name, level, wall_choice, edges), doubts or (
            [] if is_clear else [_UNSURE]
        )

    def _make(self, layout: WallLayout, agent_options: AgentOptions) -> ImportResult:
        return (
            reimported(self.old, layout, agent_options)
            if self.old
            else new_scenario(layout, agent_options)
        )

    def _try(self, layout: WallLayout, agent_options: AgentOptions, doubts: list[str]) -> None:
        try:
            self.outcome = self._make(layout, agent_options)
        except InputError as error:
            self._refuse(error)
        else:
            self.layout = layout
            self.agent_options = agent_options
            self._doubts = doubts
            self.changed.emit()

    def _refuse(self, error: InputError) -> None:
        self.changed.emit()
        self.refused.emit(str(error))
