"""A recorded game, with the orders and the reasons behind its moves."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from xolemas_core.model import Action, Brain, Opponents, Order, Recording, Scenario, Team, Trick
from xolemas_core.model.opponent_wording import habit_words
from xolemas_core.model.stakes import leading_prey
from xolemas_core.model.study_results import Walk, sap_title

BEST_TITLE = "Best team so far"
COACHING_TITLE = "Before any learning"
BURST_TURNS = 6
"""How long a capture takes to fade."""


class TimelineMarks(NamedTuple):
    """The turns to mark on a replay's slider."""

    coached: tuple[range, ...] = ()
    loop: int | None = None
    captures: tuple[int, ...] = ()
    stretch: range | None = None
    """The one that is marked for cutting out."""


@dataclass(frozen=True)
class Replay:
    """A recorded game with all that is needed to draw and explain it."""

    scenario: Scenario
    team: Team
    game: Recording
    title: str
    ghost: Recording | None = None
    ghost_title: str = ""
    trick: Trick | None = None
    """The one that a prey plays in it."""
    crowd: Sequence[Walk] = field(default=(), compare=False)
    """How other teams of the population play the same game."""
    beside: "Replay | None" = None
    """An earlier team's game on the same start, for a second board."""
    remark: str = ""
    """What it is shown for. It takes the place of the running caption."""
    footnote: str = ""
    """For the line under the boards."""

    @property
    def caption(self) -> str:
        """The title and, where the team meets several kinds of prey, the kind in this game."""
        prey = leading_prey(self.scenario.level)
        is_mixed = any(len(one.brains) > 1 for one in prey)
        if self.trick or (self.scenario.opponents is Opponents.SCENARIO and not is_mixed):
            return self.title
        brains = (self.game.brains.get(one.name, one.brains[0]) for one in prey)
        return f"{self.title} · {habit_words(*brains)}"

    @cached_property
    def has_visible_crowd(self) -> bool:
        """Whether any of the crowd leaves the ways of this game, and so can be seen at all."""
        return any(
            name in board and board[name][:2] != tuple(pose[:2])
            for name, poses in self.crowd
            for board, pose in zip(self.game.trace, poses.tolist(), strict=False)
        )

    def marks(self, name: str) -> TimelineMarks:
        """Return the timeline's marks, with the coached moves of one agent or of any."""
        game = self.game
        names = [name] if name else [agent.name for agent in self.scenario.level.coachable]
        lists = {name: self.scenario.level.saps_for(self.team, name) for name in names}
        is_following, is_coached = dict[str, bool](), []
        for turn, chosen in enumerate(game.deciders):
            # A slow agent goes on with its last choice.
            is_following |= {
                n: (n, turn) in game.rules_applied or (n in chosen and lists[n][chosen[n]].coached)
                for n in names
                if n in game.actions[turn] or n not in game.trace[turn]
            }
            is_coached.append(any(is_following.values()))
        stretches = [
            list(turns)
            for flag, turns in groupby(range(game.turns), is_coached.__getitem__)
            if flag
        ]
        coached = tuple(range(turns[0], turns[-1] + 1) for turns in stretches)
        return TimelineMarks(
            coached, game.stuck_at, tuple(capture.turn for capture in game.captures)
        )

    def latest_choice(self, name: str, turn: int) -> tuple[Order, str] | None:
        """What an agent last chose up to a turn, and why: by which rule, SAP or brain."""
        if not turn:
            return None
        chosen = self.game.latest_choice(name, turn - 1)
        return self.order(name, chosen), self._reason(name, chosen)

    def busy_words(self, name: str, turn: int) -> str:
        """Say that a slow agent makes no choice on a turn, if that is so."""
        game = self.game
        if turn >= game.turns or name in game.actions[turn] or name not in game.trace[turn]:
            return ""
        return f"It is still busy with its move of turn {game.latest_choice(name, turn)}."

    def order(self, name: str, turn: int) -> Order:
        """Return the order that an agent chose on a turn in which it was free to choose."""
        if order := self.game.orders.get((name, turn)):
            return order
        place = self.game.deciders[turn].get(name)
        return (
            Order(self.game.actions[turn].get(name, Action.STAY))
            if place is None
            else self.scenario.level.saps_for(self.team, name)[place].order
        )

    def _is_tricking(self, name: str, turn: int) -> bool:
        if not self.trick or self.trick.agent != name:
            return False
        made = sum(name in chosen for chosen in self.game.actions[:turn])
        return bool(self.trick.lap) or made < len(self.trick.lead)

    def _reason(self, name: str, turn: int) -> str:
        agent, saps = self.scenario.agent(name), self.scenario.level.saps_for(self.team, name)
        place = self.game.deciders[turn].get(name)
        if (rule := self.game.rules_applied.get((name, turn))) is not None:
            chooser = "" if place is None else ", hint" if saps[place].coached else ", learned"
            return f"rule {rule + 1}{chooser}"
        if place is not None:
            kind = saps[place].agent, saps[place].coached
            number = sum((sap.agent, sap.coached) == kind for sap in saps[: place + 1])
            return sap_title(saps[place], number)
        if self._is_tricking(name, turn):
            return "plays a trick"
        if agent in self.scenario.level.coachable:
            if self.scenario.played_by(self.team).rules_for(name) and not saps:
                return "waits: no rule"
            return "hesitated" if saps else "not coached"
        if agent.brain is Brain.CAPTURED:
            return agent.double
        return f"brain: {self.game.brains.get(name, agent.brain)}"
