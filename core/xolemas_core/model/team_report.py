"""What is worth knowing about a finished team."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from xolemas_core.model.level import Level
from xolemas_core.model.objective_wording import ignored_goal_remark, score_words
from xolemas_core.model.opponent_wording import own_games_words
from xolemas_core.model.portrait import Portrait, portrait_lines
from xolemas_core.model.readiness import VariedTrial, one_game_note, unseen_sentence
from xolemas_core.model.sap import Content, Sap
from xolemas_core.model.score import Score
from xolemas_core.model.wording import counted, percent

NO_GAIN = "The learned team is no better than the coaching alone."


class SapCancellation(NamedTuple):
    """A learned SAP that works against a coached one.

    SAPs are numbered from 1 within their agent's coached or learned ones.
    """

    agent: str
    learned: int
    coached: int
    how: str
    """`overrules`: it decides otherwise on the board that was drawn.

    `undoes`: it takes the step straight back.
    """
    times: int

    def __str__(self) -> str:
        often = "once" if self.times == 1 else f"{self.times:,} times"
        return f"learned card {self.learned} {self.how} it ({often})"


class SapReport(NamedTuple):
    """How a team keeps to one coached SAP."""

    sap: Sap
    number: int
    """From 1, among its agent's hints."""
    uses: int
    """The moves that it decided."""
    is_bypassed: bool
    """In a game without chance: whether no board came near its picture."""
    cancellations: tuple[SapCancellation, ...]
    """The most frequent first."""
    has_rules: bool = False
    """Whether its agent has rules, which come before it."""

    @property
    def holds(self) -> bool:
        """Whether the team keeps to the SAP."""
        return not self.fault

    @property
    def fault(self) -> str:
        """Why it does not hold, to follow its name in a sentence. Empty if it holds."""
        if self.cancellations:
            return f"is cancelled: {self.cancellations[0]}"
        if not self.uses:
            rule = "a rule comes first, " * self.has_rules
            return f"never decides: {rule}its situation does not come up, or another fits it better"
        return (
            "decides only in situations that are unlike the one you drew"
            if self.is_bypassed
            else ""
        )


@dataclass(frozen=True)
class CoachingReport:
    """How a team keeps to the scenario's hints. Rules always hold, and are in the portraits.

    The cards, the report and the verdict all go by this.
    """

    games: int
    uses: Mapping[Content, int]
    """The moves that each of the team's SAPs decided, learned ones too."""
    saps: tuple[SapReport, ...]
    """One for each coached SAP of the scenario, agent by agent."""

    @property
    def followed(self) -> float | None:
        """The share of the coached SAPs that hold."""
        return sum(one.holds for one in self.saps) / len(self.saps) if self.saps else None

    @property
    def cancellations(self) -> list[SapCancellation]:
        """Those of all the SAPs, the most frequent first."""
        return sorted(
            (found for one in self.saps for found in one.cancellations),
            key=lambda found: -found.times,
        )

    def lines(self) -> list[str]:
        """Return in sentences how many hints hold, and why the others do not."""
        if self.followed is None:
            return []
        holding = sum(one.holds for one in self.saps)
        tally = f"{holding} of {counted(len(self.saps), 'hint')}, in {counted(self.games, 'game')}"
        return [
            f"Coaching followed: {percent(self.followed)} ({tally}).",
            *(f"{one.sap.agent}: hint {one.number} {one.fault}." for one in self.saps if one.fault),
        ]


@dataclass(frozen=True)
class TeamReport:
    """How a finished team does in unseen games, and how it keeps to its coaching."""

    level: Level
    learned_saps: int
    score: Score
    """In its one game or, with chance in the scenario, in games that learning never saw."""
    interval: tuple[float, float] | None
    """Of the catch rate, with chance."""
    prey_interval: tuple[float, float]
    """Of the rate of the prey's wins."""
    coaching: CoachingReport
    portraits: tuple[Portrait, ...] = ()
    has_gained: bool | None = None
    """Whether it clearly beats the coaching alone. Measured only with rules, if one side learns."""
    varied: VariedTrial | None = None
    """Where the scenario learns on varied games, or the team knows only one."""
    knows_one_game: bool = False
    is_exact: bool = False
    """Whether `score` is over the very games that learning plays, so that it can replace theirs."""

    def lines(self) -> list[str]:
        """Return the report as text, beginning with the portraits."""
        return portrait_lines(self.portraits) + self.team_lines()

    def team_lines(self) -> list[str]:
        """Return the sentences that are about the team as a whole."""
        lines = [f"The team has {counted(self.learned_saps, 'learned card')}."]
        level = self.level
        if self.knows_one_game:
            lines.append(one_game_note(level, self.varied))
        elif self.varied:
            lines += self.varied.lines(level)
        if self.interval:
            whom = own_games_words(level)
            lines.append(
                unseen_sentence(level, whom, self.score, self.interval, self.prey_interval)
            )
        elif not self.is_exact:
            games = "game" if self.score.games == 1 else "game and its drills"
            lines.append(f"In the scenario's own {games}: {score_words(level, self.score)}.")
        lines += filter(None, [ignored_goal_remark(self.level)])
        return lines + [NO_GAIN] * (self.has_gained is False) + self.coaching.lines()
