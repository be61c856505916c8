"""What has been chosen in the preview so far, and the scenario that comes of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from xolemas_core.levels.import_plan import plan_import
from xolemas_core.levels.meanings import Meaning, meaning_text
from xolemas_core.levels.new_scenario import AgentOptions, ImportResult, new_scenario
from xolemas_core.levels.regions import region_of
from xolemas_core.levels.reimport import reimported
from xolemas_core.levels.source_level import LevelFile, Mask
from xolemas_core.levels.start_positions import StartPositions
from xolemas_core.levels.wall_guess import WallAnswer, WallQuestion
from xolemas_core.levels.wall_layers import WallChoice, joined, without
from xolemas_core.levels.wall_layout import WallLayout
from xolemas_core.model import Cell, Edges, FrozenMap, InputError, Scenario
from xolemas_core.model.wall_mask import walls_of

_MOST_STEPS = 20
"""Of undo. Each holds masks as large as the level."""


def unreachable_floor(scenario: Scenario) -> Mask:
    """Return the floor that lies outside the region in which the game is played."""
    walls = walls_of(scenario.world)
    starts = [(x, y) for x, y, _ in scenario.level.start.values() if scenario.world.contains(x, y)]
    return ~walls & ~region_of(walls, scenario.world.edges, starts)


class _Step(NamedTuple):
    """The choices before a change, for undo."""

    layout: WallLayout
    agent_options: AgentOptions
    doubts: list[str]
    question: WallQuestion | None


class ImportChoices(QObject):
    """The choices for importing a level, and the scenario that they give."""

    changed = Signal()
    refused = Signal(str)
    """A choice cannot be had, and the last one stands."""

    def __init__(self, file: LevelFile, old: Scenario | None) -> None:
        """Given a scenario, the level is imported into it again."""
        super().__init__()
        self._file, self.old = file, old
        self._source = old.attachments.source if old else None
        self.agent_options = AgentOptions()
        self.layout, self._doubts = self._first_layout(old.world.edges if old else None)
        self.question = self.layout.question
        self.outcome = self._make(self.layout, self.agent_options)
        self._steps: list[_Step] = []

    @property
    def is_doubtful(self) -> bool:
        """Whether the warnings tell of a loss or a guess, rather than only how things are."""
        return bool(self.outcome.losses or self._doubts)

    @property
    def warnings(self) -> list[str]:
        """What would be lost, what is only guessed, and the importer's notes."""
        losses = (
            [f"This cannot follow, and is lost: {', '.join(self.outcome.losses)}."]
            if self.outcome.losses
            else []
        )
        return [*losses, *self._doubts, *self.outcome.changes, *self.outcome.notes]

    @property
    def answers(self) -> tuple[WallAnswer, ...]:
        """What the question offers: layers to tick one by one, or else whole choices of walls."""
        return (self.question.parts or self.question.answers) if self.question else ()

    def is_taken(self, number: int) -> bool:
        """Return whether the walls are as one of the answers says."""
        answer, chosen = self.answers[number].wall_choice, self.layout.wall_choice
        is_part = self.question and self.question.parts
        return not without(answer, chosen) if is_part else answer == chosen

    def is_painted(self, cell: Cell) -> bool:
        """Return whether a cell was painted, and so is not as the level has it."""
        (x, y), own, level = cell, self.outcome.scenario.world, self.layout.world
        return not level.contains(x, y) or bool(own.misplacement(cell)) != self.layout.walls[y, x]

    def choose_level(self, name: str) -> None:
        """Switch to another of the file's levels, and forget what was said of the last one."""
        with self._changing():
            layout, doubts = self._open(name, self.layout.chosen_edges)
            self._take(layout, replace(self._unplaced(), meanings=()))
            self._doubts, self.question = doubts, layout.question

    def choose_walls(self, wall_choice: WallChoice) -> None:
        """Say which values of which layers are walls."""
        with self._changing():
            self._take_walls(replace(self.layout, wall_choice=wall_choice))

    def answer(self, number: int) -> None:
        """Take the walls of one of the answers. One that is ticked is turned on or off."""
        with self._changing():
            self._take_walls(self._answered(number))

    def scenario_for(self, number: int) -> Scenario:
        """Return the scenario that an answer would give, without choosing it."""
        try:
            layout = self._answered(number)
            return self._make(layout, self._options_for(layout)).scenario
        except InputError:
            return self.outcome.scenario

    def flip(self, cell: Cell) -> None:
        """Turn the tile on a cell from wall to floor or back, wherever it is."""
        with self._changing():
            self._take_walls(self.layout.flipped(cell))

    def choose_meaning(self, key: str, meaning: Meaning | None, character: str = "") -> None:
        """Say what a group of objects is. None leaves that to the level."""
        meanings = *self.agent_options.meanings, meaning_text(key, meaning, character)
        self._choose(replace(self.agent_options, meanings=meanings))

    def choose_edges(self, edges: Edges) -> None:
        """Say what happens at the edge of the board."""
        with self._changing():
            self._take(replace(self.layout, chosen_edges=edges), self.agent_options)

    def choose_starts(self, starts: StartPositions) -> None:
        """Say where the starts come from, and forget those that were placed."""
        self._choose(replace(self._unplaced(), starts=starts))

    def choose_hunters(self, count: int) -> None:
        """Say how many hunters the scenario gets."""
        self._choose(replace(self.agent_options, hunters=count))

    def place(self, name: str, cell: Cell | None) -> None:
        """Put an agent's start on a cell or, given None, make it random."""
        self._choose(replace(self.agent_options, placed=self.agent_options.placed | {name: cell}))

    def undo(self) -> None:
        """Take the last choice back, if there is one."""
        if self._steps:
            layout, agent_options, self._doubts, self.question = self._steps.pop()
            self._take(layout, agent_options)
            self.changed.emit()

    def _unplaced(self) -> AgentOptions:
        return replace(self.agent_options, placed=FrozenMap())

    def _options_for(self, layout: WallLayout) -> AgentOptions:
        """Starts that were placed mean nothing on another grid."""
        return self.agent_options if layout.grid == self.layout.grid else self._unplaced()

    def _answered(self, number: int) -> WallLayout:
        answer = self.answers[number]
        if not (self.question and self.question.parts):
            return self.layout.with_layers(answer.texts)
        change = without if self.is_taken(number) else joined
        return replace(self.layout, wall_choice=change(self.layout.wall_choice, answer.wall_choice))

    def _first_layout(self, edges: Edges | None) -> tuple[WallLayout, list[str]]:
        """The remembered level, or else the first that can be read."""
        remembered = self._source.level if self._source else None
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
        """A question begins on its first answer, which is remembered like any other."""
        plan = plan_import(self._file, name, self._source).with_edges(edges)
        layout = plan.layout
        if layout.question and layout.is_unsure:
            layout = layout.with_layers(layout.question.answers[0].texts)
        gone = f"Last time's walls are gone, so these are a guess: {plan.forgotten}"
        return layout, [gone] if plan.forgotten else []

    def _make(self, layout: WallLayout, agent_options: AgentOptions) -> ImportResult:
        return (
            reimported(self.old, layout, agent_options)
            if self.old
            else new_scenario(layout, agent_options)
        )

    def _choose(self, agent_options: AgentOptions) -> None:
        with self._changing():
            self._take(self.layout, agent_options)

    def _take_walls(self, layout: WallLayout) -> None:
        self._take(layout, self._options_for(layout))
        self._doubts = []

    def _take(self, layout: WallLayout, agent_options: AgentOptions) -> None:
        self.outcome = self._make(layout, agent_options)
        self.layout, self.agent_options = layout, agent_options

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Report a change. After a refusal, too, the fields must show what stands."""
        before = _Step(self.layout, self.agent_options, self._doubts, self.question)
        try:
            yield
        except InputError as error:
            self.changed.emit()
            self.refused.emit(str(error))
        else:
            self._steps = [*self._steps, before][-_MOST_STEPS:]
            self.changed.emit()
