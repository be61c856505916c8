"""Teams side by side, on the same starts."""

from functools import partial
from itertools import count

from PySide6.QtWidgets import QWidget

from xolemas.modes.study.matchups import MatchupsPage
from xolemas.session.document import Document
from xolemas.session.jobs.auto_job import Task
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.tasks import compare_task
from xolemas.session.kept_teams import KeptTeam
from xolemas.session.team_selection import BEST, COACHING, TeamSelection, title_of
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.bar_chart import Bar, BarChart
from xolemas.widgets.basic_widgets import (
    STRETCH,
    Actions,
    Panel,
    button,
    column,
    label,
    row,
    scrolling,
)
from xolemas.widgets.while_visible_job import WhileVisibleJob
from xolemas_core.model import FrozenMap, Team
from xolemas_core.model.objective_wording import catch_word, winner_words
from xolemas_core.model.opponent_wording import own_prey_words
from xolemas_core.model.study_results import TeamResult
from xolemas_core.model.team_fit import team_notes
from xolemas_core.model.wording import counted, percent


def _beside_first(result: TeamResult) -> str:
    """Return in how many games a team does better or worse than the one at the top."""
    if not (result.only_wins or result.only_losses):
        return "as good as the top one"
    (most, word), (rest, other) = sorted(
        [(result.only_wins, "better"), (result.only_losses, "worse")], reverse=True
    )
    return f"{word} than the top one in {counted(most, 'game')}" + f", {other} in {rest}" * bool(
        rest
    )


class TeamsPage(QWidget):
    """Compares all teams on the same starts, and keeps or drops the chosen one."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        run: TrainingRun,
        team_selection: TeamSelection,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._document = document
        self._run = run
        self._team_selection = team_selection
        self._actions = actions
        self._compared: dict[str | KeptTeam, Team] = {}
        self.chart = BarChart(theme, "Games won by each team")
        self.remark = label(style="muted", wraps=True)
        self.job = WhileVisibleJob(run.engine, JobQueue.STUDY, self.chart, self._question)
        buttons = (
            *(button(actions[name], "framed") for name in ("load_team", "keep_team")),
            button(actions["drop_team"]),
        )
        chart = scrolling(self.chart)
        self.matchups = MatchupsPage(theme, document, team_selection, run.engine, actions)
        heading = row(label("All teams, side by side", "heading"), STRETCH, *buttons, spacing=4)
        side_by_side, against = Panel(), Panel()
        side_by_side.fill(column(heading, self.remark, chart, grow=chart))
        against.fill(column(self.matchups))
        halves = row(side_by_side, against, spacing=8, grow=against)
        halves.setStretchFactor(side_by_side, 1)
        self.setLayout(halves)

        actions["keep_team"].triggered.connect(self._keep)
        actions["drop_team"].triggered.connect(self._drop)
        self.job.answered.connect(self._show)
        self.job.refused.connect(lambda why: self.chart.show_bars((), why))
        team_selection.changed.connect(self._follow)
        document.kept_teams_changed.connect(self._follow)
        document.opened.connect(lambda: self.chart.show_bars((), "Playing…"))
        self._follow()

    def _keep(self) -> None:
        """The chosen team if it is from a file or an earlier run, or else the best."""
        document = self._document
        chosen = self._team_selection.chosen
        if isinstance(chosen, KeptTeam):
            self._team_selection.choose(
                document.attach_team(chosen.name, self._team_selection.team, chosen)
            )
        elif self._run.snapshot:
            names = (f"Kept team {number}" for number in count(1))
            name = next(one for one in names if one not in document.scenario.attachments.teams)
            document.attach_team(name, self._team_selection.options[BEST])

    def _drop(self) -> None:
        if isinstance(kept := self._team_selection.chosen, KeptTeam):
            self._document.drop_team(kept)
        else:
            teams = FrozenMap(
                (name, team)
                for name, team in self._document.scenario.attachments.teams.items()
                if name != kept
            )
            self._document.edit(
                f"put {kept} away", self._document.state.with_attachments(teams=teams)
            )

    def _follow(self, is_void: bool = True) -> None:
        self.job.outdate(is_void)
        self._actions["keep_team"].setEnabled(
            BEST in self._team_selection.options
            or isinstance(self._team_selection.chosen, KeptTeam)
        )
        self._actions["drop_team"].setEnabled(self._team_selection.is_kept_team)

    def _question(self) -> Task:
        """The team that is chosen comes first: the others are measured against it."""
        self._compared = {
            self._team_selection.chosen: self._team_selection.team
        } | self._team_selection.options
        return partial(compare_task, self._document.scenario, list(self._compared.values()))

    def _show(self, results: list[TeamResult]) -> None:
        scenario, bars = self._document.scenario, list[Bar]()
        level = scenario.level
        for (option, team), result in zip(self._compared.items(), results, strict=True):
            share, interval = result.score.rate, result.interval
            lead = f"{result.score.mean_turns:.1f} turns"
            if level.prey_wins:
                share, interval = result.score.prey_rate, result.prey_interval
                lead = f"{percent(result.score.rate)} {catch_word(level)}"
            facts = [lead, counted(len(team.saps), "card")]
            if rules := scenario.played_by(team).coaching.rules:
                facts.insert(1, counted(len(rules), "rule"))
            if option == COACHING:
                facts.append("nothing learned")
            if scenario.coaching.drills:
                facts.append(f"{result.drills_won} of {len(scenario.coaching.drills)} drills")
            if option not in (BEST, COACHING) and team_notes(scenario, team):
                facts.append("not up to date")
            if bars:
                facts.insert(1, _beside_first(result))
            if isinstance(option, KeptTeam):
                facts.insert(0, "not saved until you Keep it")
            tone = "coached" if option == COACHING else "hunter" if option == BEST else "learned"
            tone = "prey" if level.prey_wins else tone
            bars.append(Bar(title_of(option), share, interval, " · ".join(facts), tone))
        starts = "new games" if scenario.has_varied_games else "starts near the usual one"
        what = f"Games that {winner_words(level)} wins" if level.prey_wins else "Games won"
        self.chart.setAccessibleName(f"{what}, team by team")
        if level.prey_wins:
            what += f", as {own_prey_words(level)}: shorter is better"
        else:
            what += f" against {own_prey_words(level)}"
        self.remark.setText(f"{what}. All play the same {results[0].score.games:,} {starts}.")
        self.chart.show_bars(bars)
