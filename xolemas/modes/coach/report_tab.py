"""The portraits of the learned team's characters, and what the team is worth."""

from collections.abc import Iterable
from functools import partial
from html import escape

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.tasks import solve_task
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, column
from xolemas.widgets.scrolling_text import ScrollingText
from xolemas_core.model import SolverResult, TeamReport
from xolemas_core.model.costumes import costumes_of
from xolemas_core.model.portrait import Portrait, RuleReport, shown_portraits
from xolemas_core.model.rule_remarks import ignored_rules_remark
from xolemas_core.model.wording import percent

_EMPTY = (
    "When learning pauses or ends, each character gets a portrait here: "
    "what it does, how often its rules apply, and what they cost."
)


class ReportTab(QWidget):
    """Shows the report on the learned team, and the solver's answer when asked."""

    wanted = Signal()
    """It has something that was asked for."""

    def __init__(
        self, theme: Theme, document: Document, run: TrainingRun, actions: Actions
    ) -> None:
        super().__init__()
        self._theme, self._document, self._run = theme, document, run
        self._solution = self._shown = ""
        self.text = ScrollingText("Report")
        self.setLayout(column(self.text))
        actions["solve"].triggered.connect(self._solve)
        self._job = LatestJob(run.engine, JobQueue.BATCH, self)
        self._job.answered.connect(self._show_solution)
        self._job.refused.connect(self._show_solution)
        document.level_changed.connect(self._forget_solution)
        for signal in (run.changed, theme.changed, document.scenario_edited):
            signal.connect(self._refresh)
        self._refresh()

    def _forget_solution(self) -> None:
        self._job.cancel()
        self._show_solution("")

    def _solve(self) -> None:
        self._job.ask(partial(solve_task, self._document.scenario))
        self._show_solution("Trying every possible game…")
        self.wanted.emit()

    def _show_solution(self, solution: object) -> None:
        scenario = self._document.scenario
        if isinstance(solution, SolverResult):
            solution = f"{solution.told(scenario.level)} {ignored_rules_remark(scenario)}"
        self._solution = str(solution).strip()
        self._refresh()

    def _refresh(self) -> None:
        snapshot, colours = self._run.snapshot, self._theme.colours
        page = _paragraphs(self._solution.splitlines(), colours.text)
        if snapshot and snapshot.team_report:
            page += self._report(snapshot.team_report)
        else:
            is_coming = snapshot and self._run.phase is not RunPhase.RUNNING
            page += _paragraphs(["Trying the team out…" if is_coming else _EMPTY], colours.muted)
        if page != self._shown:
            self._shown = page
            self.text.setHtml(page)

    def _report(self, report: TeamReport) -> str:
        colours, (portraits, rest) = self._theme.colours, shown_portraits(report.portraits)
        warnings = (warning for portrait in portraits for warning in portrait.warnings)
        costly_first = sorted(portraits, key=lambda portrait: -portrait.most_added_turns)
        return (
            _paragraphs(warnings, colours.danger)
            + "".join(map(self._portrait, costly_first))
            + _paragraphs([*rest, *report.team_lines()], colours.muted)
        )

    def _portrait(self, portrait: Portrait) -> str:
        colours = self._theme.colours
        costume = costumes_of(self._document.scenario).get(portrait.agent)
        colour = colours.of(costume) if costume else colours.text
        leading, opening = portrait.leading_rule, " "
        if leading:
            opening = f": “{escape(leading.sentence)}” <b>{leading.cost}.</b> It "
        # Of a lone rule that decides every move, the paragraph says all.
        is_plain = [rule.share for rule in portrait.rules] == [1]
        rules = enumerate(() if is_plain else portrait.rules, 1)
        rows = "".join(self._rule(number, rule, rule is not leading) for number, rule in rules)
        return (
            f'<p style="margin: 0 0 {0 if rows else 6}px 0">'
            f'<b style="color: {colour}">{escape(portrait.title)}</b>{opening}'
            f"{escape(portrait.summary)}</p>"
        ) + (rows and f'<table cellspacing="0" style="margin-bottom: 6px">{rows}</table>')

    def _rule(self, number: int, rule: RuleReport, with_cost: bool) -> str:
        colours = self._theme.colours
        cost = f' <b style="color: {colours.text}">It {rule.cost}.</b>'
        cost = cost if rule.cost and with_cost else ""
        share = f"{percent(rule.share)} of moves" if rule.applied else "never"
        return (
            f'<tr><td width="100" align="right" style="white-space: nowrap">{share}</td>'
            f'<td style="padding-left: 8px; color: {colours.muted}">'
            f"{number}. {escape(rule.sentence)}.{cost}</td></tr>"
        )


def _paragraphs(lines: Iterable[str], colour: str) -> str:
    """Names in the lines are the user's, so no markup in them may count."""
    return "".join(
        f'<p style="margin: 0 0 4px 0; color: {colour}">{escape(line)}</p>' for line in lines
    )
