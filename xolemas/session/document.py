"""The open scenario."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.scenario_merging import differences, merged, stamp_of
from xolemas.session.kept_teams import KeptTeam
from xolemas_core.files.text import read_text
from xolemas_core.model import InputError, Scenario, Team
from xolemas_core.model.agent_matching import with_ids_of
from xolemas_core.model.team_fit import plays_a_part
from xolemas_core.model.unique_names import fresh_name


class _ReplaceState(QUndoCommand):
    """The one undo command: it puts one editor state in place of another."""

    def __init__(
        self,
        text: str,
        show: Callable[[EditorState], None],
        before: EditorState,
        after: EditorState,
    ) -> None:
        super().__init__(text)
        self._show = show
        self._before = before
        self._after = after

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        self._show(self._before)


class Document(QObject):
    """The open scenario with its file, its undo history and the teams kept beside it."""

    opened = Signal()
    """Another scenario has taken the place of the last. `changed` follows."""
    changed = Signal()
    """Anything at all, the selection included."""
    scenario_edited = Signal()
    """The scenario, or the population edit."""
    level_changed = Signal()
    """What was worked out for the old level is void.

    It follows `scenario_edited` or `opened`.
    """
    saved = Signal()
    team_loaded = Signal()
    kept_teams_changed = Signal()

    def __init__(self, scenario: Scenario, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = QUndoStack(self)
        self.open(scenario, None)

    @property
    def scenario(self) -> Scenario:
        """The scenario as it now is, with all edits."""
        return self.state.scenario

    @property
    def loaded_team(self) -> Team | None:
        """The team that was loaded, unless a change of brains leaves it no part to play."""
        team = self.loaded.on(self.scenario) if self.loaded else None
        return team if team and plays_a_part(self.scenario, team) else None

    @property
    def unsaved(self) -> str:
        """In words, what differs from the file."""
        if isinstance(self._saved, Scenario):
            return differences(self._saved, self.scenario)
        since = differences(self._as_opened, self.scenario) if self._as_opened else ""
        return ", ".join(dict.fromkeys(filter(None, f"{self._saved}, {since}".split(", "))))

    @property
    def is_modified(self) -> bool:
        """Whether there is anything to save."""
        return bool(self.unsaved)

    @property
    def as_written(self) -> Scenario:
        """The scenario to save, with its file's last comments, which undo does not take back."""
        return replace(self.scenario, original_file=self._original_file)

    def open(
        self, scenario: Scenario, path: Path | None, *, unsaved: str = "", stamp: str = ""
    ) -> None:
        """Replace the scenario, and forget the undo history and the kept teams.

        A shipped scenario has no path, so that it is never saved over.

        For one that is not as its file has it, `unsaved` says how, and `stamp` is that of the file.
        """
        self.undo_stack.clear()
        self.state = EditorState.of(scenario)
        self.path, self._original_file = path, scenario.original_file
        self.stamp = stamp or stamp_of(
            scenario.original_file.text if scenario.original_file else ""
        )
        self.kept_teams: list[KeptTeam] = []
        self.loaded: KeptTeam | None = None
        self._saved: Scenario | str = unsaved or scenario
        self._as_opened: Scenario | None = scenario
        self.opened.emit()
        self.level_changed.emit()
        self.changed.emit()

    def reload(self, scenario: Scenario, may_replace: Callable[[], bool]) -> bool:
        """Take in the scenario's changed file, and return whether that was done.

        Takes its file as that now is, in a step that can be undone.

        Unsaved changes join those of the file. Where they cannot, or the file has none, they go
        only with consent.
        """
        scenario, base = with_ids_of(scenario, self.scenario), self._saved
        both = None
        if isinstance(base, Scenario) and self.is_changed_outside():
            both = merged(base, self.scenario, scenario)
        if self.is_modified and not both and not may_replace():
            return False
        self.edit("reload the file", self.state.with_other_scenario(both or scenario))
        self._original_file = scenario.original_file
        self._mark(scenario.original_file.text if scenario.original_file else "", scenario)
        return True

    def mark_saved(self, path: Path | None, text: str = "") -> None:
        """Record that the scenario was written to a path, as this text."""
        self.path = path
        self._mark(text, self.scenario)

    def _mark(self, text: str, in_file: Scenario) -> None:
        self.stamp, self._saved = stamp_of(text), in_file
        self.saved.emit()
        self.changed.emit()

    def mark_unsaved(self) -> None:
        """Count the whole scenario as unsaved, as when its file has gone."""
        self._saved, self._as_opened = "the whole scenario", None
        self.changed.emit()

    def is_changed_outside(self) -> bool:
        """Return whether the file exists and differs from what was last read or saved here."""
        if not (self.path and os.path.isfile(self.path)):  # noqa: PTH113 (unlike Path.is_file, this never raises)
            return False
        try:
            return stamp_of(read_text(self.path)) != self.stamp
        except InputError:
            return True

    def keep_team(self, name: str, team: Team, made_for: Scenario | None = None) -> KeptTeam:
        """Keep a team beside the scenario until that is closed, under a name not yet in use."""
        kept = KeptTeam(
            fresh_name(name, (other.name for other in self.kept_teams)),
            team,
            made_for or self.scenario,
        )
        self.kept_teams.append(kept)
        self.kept_teams_changed.emit()
        return kept

    def attach_team(self, name: str, team: Team, kept: KeptTeam | None = None) -> str:
        """Add a team to those that are saved with the scenario, and return its name there."""
        name = fresh_name(name, self.scenario.attachments.teams)
        self.edit(
            f"keep {name}",
            self.state.with_attachments(teams=self.scenario.attachments.teams | {name: team}),
        )
        if kept and kept is not self.loaded:
            self.drop_team(kept)
        return name

    def drop_team(self, kept: KeptTeam) -> None:
        """Forget a kept team, and unload it if it is loaded."""
        self.kept_teams.remove(kept)
        self.loaded = None if self.loaded is kept else self.loaded
        self.kept_teams_changed.emit()

    def load_team(self, kept: KeptTeam) -> None:
        """Make a kept team the loaded one."""
        self.loaded = kept
        self.team_loaded.emit()

    def edit(self, text: str, state: EditorState) -> None:
        """Go to a new state as one step of undo, unless only the selection changes."""
        if (state.scenario, state.situation, state.population_edit) == (
            self.scenario,
            self.state.situation,
            self.state.population_edit,
        ):
            self.show(state)
        else:
            self.undo_stack.push(_ReplaceState(text, self.show, self.state, state))

    def show(self, state: EditorState) -> None:
        """Go to a new state without a step of undo, as for a change of selection."""
        before, self.state = self.state, state
        if (state.scenario, state.population_edit) != (before.scenario, before.population_edit):
            self.scenario_edited.emit()
        if state.scenario.game_definition != before.scenario.game_definition:
            self.level_changed.emit()
        self.changed.emit()
