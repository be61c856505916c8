"""The fields of the export dialog: what for, which team, and where to."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QFileDialog,
    QLineEdit,
    QPushButton,
    QToolButton,
    QWidget,
)

from xolemas.session.team_selection import BEST, COACHING, TeamSelection, title_of
from xolemas.widgets.basic_widgets import ShortLabel, column, row
from xolemas.widgets.fields import DropDown
from xolemas.widgets.form import form
from xolemas.window.exporting.target_words import TARGET_WORDS
from xolemas.window.files.dialogs import slug
from xolemas_core.export.targets import ExportTarget
from xolemas_core.model import Scenario, Team


class LastExport(NamedTuple):
    """Where a target was last exported to, and the title of the team that went there."""

    folder: Path
    title: str


class ExportChoices(QWidget):
    """Asks which team to export, for what, and to which folder."""

    changed = Signal()
    """The target, the team or the double has."""

    def __init__(
        self,
        scenario: Scenario,
        team_selection: TeamSelection,
        target: ExportTarget,
        stem: Path,
        earlier: Mapping[ExportTarget, LastExport],
    ) -> None:
        """It proposes a target's earlier folder and team, or else a folder named after `stem`."""
        super().__init__()
        options = team_selection.options
        self._scenario, self._stem, self._earlier = scenario, stem, earlier
        self._teams = [(title_of(one), team) for one, team in options.items()]
        self._drivers = [
            (agent.name, double)
            for double in scenario.attachments.doubles
            for agent in scenario.agents
            if agent.role is double.role and agent.double != double.name
        ]
        self.targets, self._about = QButtonGroup(self), ShortLabel(style="small")
        self.teams = DropDown("Team", "The team that is exported.", 12)
        titles = [title for title, _ in self._teams]
        self._usual_team, self._is_team_picked = list(options).index(team_selection.chosen), False
        self.teams.offer(titles, self._usual_team)
        self.doubles = DropDown(
            "Double",
            "A double from Play mode can go along, in place of a character's own brain.",
            12,
        )
        usual = ", ".join(f"“{double.name}” as {name}" for name, double in scenario.drivers.items())
        self.doubles.offer(
            [usual or "None", *(f"“{double.name}” as {name}" for name, double in self._drivers)], 0
        )
        self.path, self._proposed = QLineEdit(), ""
        self.path.setAccessibleName("Folder")
        self.browse = QPushButton("Choose…", autoDefault=False)
        self._lay_out(target)
        self.teams.activated.connect(self._keep_team)
        self.targets.idToggled.connect(self._propose_team)
        for signal in (
            self.targets.idToggled,
            self.teams.currentIndexChanged,
            self.doubles.currentIndexChanged,
        ):
            signal.connect(self._follow)
        self.browse.clicked.connect(self._browse)
        self._propose_team()
        self._follow()

    @property
    def scenario(self) -> Scenario:
        """The scenario to export, with the chosen double driving its agent."""
        index = self.doubles.currentIndex()
        return self._scenario.driven(*self._drivers[index - 1]) if index else self._scenario

    @property
    def title(self) -> str:
        """The name of the chosen team."""
        return self._teams[self.teams.currentIndex()][0]

    @property
    def team(self) -> Team:
        """The team that is chosen for export."""
        return self._teams[self.teams.currentIndex()][1]

    @property
    def target(self) -> ExportTarget:
        """What the team is exported as."""
        return list(TARGET_WORDS)[self.targets.checkedId()]

    @property
    def folder(self) -> Path:
        """The folder to export to. A bare name lies beside the one that was proposed."""
        return self._stem.parent / os.path.expanduser(self.path.text().strip())  # noqa: PTH111 (unlike Path's, it never raises)

    def _lay_out(self, chosen: ExportTarget) -> None:
        for number, (target, words) in enumerate(TARGET_WORDS.items()):
            choice = QToolButton()
            choice.setText(words.name)
            choice.setCheckable(True)
            choice.setChecked(target is chosen)
            choice.setObjectName("framed")
            choice.setMinimumSize(92, 40)
            self.targets.addButton(choice, number)
        fields = form(
            {
                "For": column(row(*self.targets.buttons()), self._about),
                "Team": self.teams,
                **({"Double": self.doubles} if self._drivers else {}),
                "Folder": row(self.path, self.browse, grow=self.path),
            }
        )
        fields.setVerticalSpacing(14)
        fields.setContentsMargins(0, 0, 0, 0)
        self.setLayout(fields)

    def _keep_team(self) -> None:
        self._is_team_picked = True

    def _propose_team(self) -> None:
        """Exporting again keeps the team, unless learning has a best one or the user picks one."""
        titles, last = [title for title, _ in self._teams], self._earlier.get(self.target)
        if not self._is_team_picked:
            index = self._usual_team
            if last and last.title in titles and last.title != COACHING and titles[index] != BEST:
                index = titles.index(last.title)
            self.teams.setCurrentIndex(index)

    def _follow(self) -> None:
        words, last = TARGET_WORDS[self.target], self._earlier.get(self.target)
        self._about.setText(words.about)
        if self.path.text() == self._proposed:
            self._proposed = str(last.folder) if last else f"{self._stem}-{slug(words.name)}"
            self.path.setText(self._proposed)
        self.changed.emit()

    def _browse(self) -> None:
        known = (path for path in (self.folder, *self.folder.parents) if os.path.isdir(path))  # noqa: PTH112
        if chosen := QFileDialog.getExistingDirectory(
            self, "Export to a folder", str(next(known, ""))
        ):
            self.path.setText(str(Path(chosen)))
