"""Teams side by side, on the same starts."""

from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from xolemas.document import Document
from xolemas.document.shelf import KeptTeam
from xolemas.jobs.engine import Lane
from xolemas.jobs.run import Run
from xolemas.jobs.tasks import compare_task
from xolemas.panels.lineup import BEST, COACHING, Lineup, title_of
from xolemas.panels.study.bars import Bar, Bars
from xolemas.panels.study.matchups import Matchups
from xolemas.panels.watch import Task, Watch
from xolemas.panels.widgets import STRETCH, Actions, Panel, ShortLabel, button, column, label, row, scrolling
from xolemas.theme import Theme
from xolemas_core.model import FrozenMap, Team
from xolemas_core.model.findings import Standing
from xolemas_core.model.team_fit import team_notes
from xolemas_core.model.wording import counted


class TeamsPanel(Panel):
    def __init__(self, theme: Theme, document: Document, run: Run, lineup: Lineup, actions: Actions) -> None:
        super().__init__()
        self._document, self._run, self._lineup, self._actions = document, run, lineup, actions
        self._compared: dict[str | KeptTeam, Team] = {}
        self.chart, self.remark = Bars(theme, "Games won by each team"), ShortLabel(style="small")
        self.watch = Watch(run.engine, Lane.STUDY, self.chart, self._question)
        buttons = (
            *(button(actions[name], "framed") for name in ("load_team", "keep_team")),
            button(actions["drop_team"]),
        )
        chart = scrolling(self.chart)
        side_by_side, self.matchups, self.tabs = (
            QWidget(),
            Matchups(theme, document, lineup, run.engine, actions),
            QTabWidget(),
        )
        side_by_side.setLayout(column(self.remark, chart, grow=chart))
        self.tabs.tabBar().setAccessibleName("Kind of comparison")
        for title, page in (("Side by side", side_by_side), ("Against each prey", self.matchups)):
            page.setContentsMargins(0, 5, 0, 0)
            self.tabs.addTab(page, title)
        self.fill(column(row(label("Teams", "heading"), STRETCH, *buttons, spacing=4), self.tabs, spacing=2))

        actions["keep_team"].triggered.connect(self._keep)
        actions["drop_team"].triggered.connect(self._drop)
        self.watch.answered.connect(self._show)
        self.watch.refused.connect(lambda why: self.chart.show_bars((), why))
        lineup.changed.connect(self._follow)
        document.shelf_changed.connect(self._follow)
        document.opened.connect(lambda: self.chart.show_bars((), "Playing…"))
        self._follow()

    def _keep(self) -> None:
        """The chosen team if it is from a file or an earlier run, or else the best."""
        document, chosen, snapshot = self._document, self._lineup.chosen, self._run.snapshot
        if isinstance(chosen, KeptTeam):
            self._lineup.choose(document.keep_for_good(chosen.name, self._lineup.team, chosen))
        elif snapshot:
            document.keep_for_good(f"Generation {snapshot.generation:,}", self._lineup.options[BEST])

    def _drop(self) -> None:
        if isinstance(kept := self._lineup.chosen, KeptTeam):
            self._document.drop_team(kept)
        else:
            teams = FrozenMap((name, team) for name, team in self._document.scenario.teams.items() if name != kept)
            self._document.edit(f"put {kept} away", self._document.desk.with_scenario(teams=teams))

    def _follow(self, is_void: bool = True) -> None:
        self.watch.outdate(is_void)
        self._actions["keep_team"].setEnabled(BEST in self._lineup.options or isinstance(self._lineup.chosen, KeptTeam))
        self._actions["drop_team"].setEnabled(self._lineup.is_kept_team)

    def _question(self) -> Task:
        """The team that is chosen comes first: the others are measured against it."""
        self._compared = {self._lineup.chosen: self._lineup.team} | self._lineup.options
        return partial(compare_task, self._document.scenario, list(self._compared.values()))

    def _show(self, standings: list[Standing]) -> None:
        scenario, bars = self._document.scenario, list[Bar]()
        for (option, team), standing in zip(self._compared.items(), standings, strict=True):
            facts = [f"{standing.score.mean_turns:.1f} turns", counted(len(team.saps), "SAP")]
            facts += [f"{standing.drills_won} of {len(scenario.drills)} drills"] if scenario.drills else []
            facts += ["not up to date"] if option not in (BEST, COACHING) and team_notes(scenario, team) else []
            facts += [f"wins {standing.only_wins} that the first loses, loses {standing.only_losses}"] if bars else []
            tone = "coached" if option == COACHING else "hunter" if option == BEST else "learned"
            bars.append(Bar(title_of(option), standing.score.rate, standing.interval, " · ".join(facts), tone))
        starts = "new games" if scenario.has_chance else "starts near the usual one"
        self.remark.setText(f"Games won. All play the same {standings[0].score.games:,} {starts}.")
        self.chart.show_bars(bars)
