"""Making teams of the strength that is wanted, and saving them with the scenario."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QObject, Signal

from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.play_tasks import difficulty_task
from xolemas.session.team_selection import TeamSelection
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import Double, Role
from xolemas_core.model.difficulty import Aim, WeakenedTeam
from xolemas_core.model.opponent_wording import varied_prey_words
from xolemas_core.model.unique_names import fresh_name
from xolemas_core.model.wording import percent


def _team_name(stem: str, team: WeakenedTeam) -> str:
    """The name gives the rate that it was made for, which stays true when the level changes."""
    verb = "lose" if team.aim is Aim.PLAYER_WINS else "win"
    return f"{stem.title()}, made to {verb} {percent(team.rate)}"


def strength_sentence(team: WeakenedTeam) -> str:
    """Return the rate that was measured, and whose it is."""
    rate = percent(team.rate)
    if team.is_varied:
        whose = "loses" if team.aim is Aim.PLAYER_WINS else "wins"
        return f"This team {whose} {rate} of its games against {varied_prey_words(team.level)}."
    if team.aim is Aim.PLAYER_WINS:
        return f"A computer player wins {rate} of its games against this team."
    return f"This team wins {rate} of its games against a computer player."


class DifficultyTuner(QObject):
    """Weakens the chosen team to some rates of either side's wins, in the background."""

    found_changed = Signal()
    reported = Signal(str)
    """What it is doing, or what came of it."""
    _progressed = Signal(str)

    def __init__(
        self,
        document: Document,
        team_selection: TeamSelection,
        engine: JobRunner,
        seed: int | None,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._document = document
        self._team_selection = team_selection
        self._seed = seed
        self._asked_on = document.scenario
        self._names: list[str] = []
        self.tried_on = document.scenario
        """The scenario of the last request, with any double in place of the prey."""
        self.found: dict[str, WeakenedTeam] = {}
        """The last teams that were made, by their names in the scenario."""
        self.job = LatestJob(engine, JobQueue.BATCH, self, all_cores())
        self.job.answered.connect(self._attach)
        self.job.refused.connect(self.reported)
        self._progressed.connect(self._report_progress)
        document.level_changed.connect(self._drop_if_outgrown)
        document.opened.connect(self._reset)

    @property
    def prey_doubles(self) -> list[Double]:
        """The doubles that the hunters can be tuned against."""
        doubles = self._document.scenario.attachments.doubles
        return [double for double in doubles if double.role is Role.PREY]

    def make(
        self, rates: Mapping[str, float], double: Double | None = None, aim: Aim = Aim.CATCHES
    ) -> None:
        """Begin to make a team for each named rate, against a double or the prey's own brain."""
        scenario = self._asked_on = self._document.scenario
        if double:
            prey = scenario.level.agents_with_role(Role.PREY)
            played = [agent for agent in prey if agent.name == double.nodes[0].stage.player]
            for agent in played or prey:
                scenario = scenario.driven(agent.name, double)
        self.tried_on = scenario
        self._names = list(rates)
        team, seed = self._team_selection.team, pick_seed(self._seed)
        report = self._progressed.emit
        self.job.ask(
            partial(difficulty_task, scenario, team, list(rates.values()), aim, seed, report)
        )
        self.reported.emit("Beginning…")

    def cancel(self) -> None:
        """Give up the teams that are being made."""
        self.job.cancel()
        self.reported.emit("")

    @property
    def _has_same_agents(self) -> bool:
        return self._document.scenario.level.has_agents_of(self._asked_on.level)

    def _report_progress(self, text: str) -> None:
        if self.job.is_busy:
            self.reported.emit(text)

    def _reset(self) -> None:
        self.found = {}
        self.found_changed.emit()
        self.cancel()

    def _drop_if_outgrown(self) -> None:
        if self.found and not self._has_same_agents:
            self._reset()

    def _attach(self, found: list[WeakenedTeam]) -> None:
        if not self._has_same_agents:
            self.reported.emit("The characters have changed meanwhile. Please ask again.")
            return
        attached = self._document.scenario.attachments.teams
        self.found = {
            fresh_name(_team_name(name, one), attached): one
            for name, one in zip(self._names, found, strict=True)
        }
        teams = attached | {name: one.team for name, one in self.found.items()}
        state = self._document.state.with_attachments(teams=teams)
        self._document.edit("dial the difficulty", state)
        self.found_changed.emit()
        games, opponent = found[0].score.games, found[0].opponent
        self.reported.emit(
            f"Measured on {games:,} new games {opponent}, and saved with the scenario."
        )
