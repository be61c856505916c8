"""How a character behaves in unseen games, in figures and in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from xolemas_core.model.catalogue import Tactic, TacticSubject
from xolemas_core.model.level import Level
from xolemas_core.model.objective_wording import called
from xolemas_core.model.orders import Order
from xolemas_core.model.playbooks import horde_words
from xolemas_core.model.wording import counted, listed, percent

DOING = {
    Tactic.CHASE: "chasing",
    Tactic.CUT_OFF: "cutting off",
    Tactic.CORNER: "cornering",
    Tactic.OUTWIT: "thinking ahead",
    Tactic.SPREAD_OUT: "spreading out",
    Tactic.KEEP_AWAY: "keeping away",
    Tactic.WAIT: "waiting",
    Tactic.GO_TO: "going to",
    Tactic.PATROL: "patrolling",
    Tactic.AMBUSH: "ambushing",
    Tactic.HOLD: "holding its distance",
    Tactic.CIRCLE: "circling",
    Tactic.SEARCH: "searching",
    Tactic.FOLLOW: "following",
    Tactic.GUARD: "guarding",
    Tactic.HERD: "herding",
    Tactic.ADVANCE: "going for its goal",
}
"""What an agent is doing under each tactic. The name of a place or a target may follow."""

_LEAST_MENTIONED, _MOST_MENTIONED = 0.03, 4
_MOST_SHOWN = 12
_FEW_GAMES = 50


class Activity(NamedTuple):
    """What an agent is seen to do in a turn."""

    kind: Tactic | str
    """A tactic, or the words for a kind of plain move."""
    subject: str = ""
    """The place or the target, as a sentence has it."""

    @classmethod
    def of(cls, level: Level, order: Order, is_lost: bool, is_closing: bool = False) -> "Activity":
        """Return what an order comes to, given if the quarry is unknown and a step nears it."""
        verb = order.action
        if isinstance(verb, Tactic):
            is_after_quarry = verb.subject is TacticSubject.QUARRY and verb is not Tactic.KEEP_AWAY
            if is_lost and (is_after_quarry or verb is Tactic.HERD):
                return cls(Tactic.SEARCH)
            return cls(verb, subject_words(level, order.place or order.target))
        if verb.step == (0, 0):
            return cls("turning" if verb.quarters else "standing still")
        return cls("closing in" if is_closing else "stepping aside or back")

    def __str__(self) -> str:
        doing = DOING[self.kind] if isinstance(self.kind, Tactic) else self.kind
        return f"{doing} {'towards ' * (self.kind is Tactic.HERD)}{self.subject}".rstrip()


def subject_words(level: Level, name: str) -> str:
    """Return a place or a target as a sentence has it: "Ada", "the exit" or "the gems"."""
    if name in level.agents_by_name or name in (place.name for place in level.places):
        return name
    if name in level.zones_by_name:
        return called(name)
    count = sum(len(group.cells) for group in level.items if group.kind == name)
    return name and f"the {name}{'s' * (count > 1 and not name.endswith('s'))}"


class RuleCost(NamedTuple):
    """How much longer games are with a rule than without it. Negative turns are saved."""

    turns: float
    stand_in: Tactic | None
    """What the agent did in the rule's place, if it would have had nothing to do."""
    prey_wins: float | None = None
    """By how much it changes the share of games that the prey win, where they can."""

    def __str__(self) -> str:
        size = abs(self.turns)
        amount = counted(round(size), "turn") if size >= 1 else f"{size:.1f} turns"
        effect = f"adds {amount} to a game" if self.turns > 0 else f"saves {amount} a game"
        if self.prey_wins is not None:
            games = round(100 * abs(self.prey_wins))
            effect = (
                f"lets the prey win {counted(games, 'more game')} in 100"
                if self.prey_wins > 0
                else f"costs the prey {counted(games, 'win')} in 100 games"
            )
        return f"{effect}, compared with {DOING[self.stand_in]}" if self.stand_in else effect


class RuleReport(NamedTuple):
    """What became of one rule."""

    sentence: str
    applied: int
    """The choices for which it was the first rule to hold."""
    obeyed: float
    """The share of those in which the order that was played is one of the rule's."""
    share: float
    """Of all its agent's choices."""
    cost: RuleCost | None = None
    """None if the difference is within the noise, or was not measured."""
    share_unlearned: float | None = None
    """Its share with the coaching alone, if learning keeps the agent away so that it is rare."""

    @property
    def finding(self) -> str:
        """How often it applied and what it costs, to follow the rule's sentence."""
        if not self.applied:
            return "never applied"
        return f"{percent(self.share)} of its moves" + (f"; {self.cost}" if self.cost else "")


class Closeness(NamedTuple):
    """How near an agent is to the nearest of the other side."""

    usual: int
    """The median over all turns."""
    closest: int
    """The median, over the games, of the least in each; at most the usual."""
    unit: str
    """`step` along paths or, for an agent that knows no paths, `cell` in x plus y."""


@dataclass(frozen=True)
class Portrait:
    """One learning agent, as a viewer of many games would describe it."""

    agent: str
    quarry: str
    """What to call its quarry in a sentence."""
    games: int
    activities: Mapping[str, float]
    """The share of its turns that it spends on each, the largest first."""
    moods: Mapping[str, float]
    closeness: Closeness | None
    """None if it never had a way to the other side."""
    catch_share: float | None
    """Its share of all catches. None unless it is one of several hunters that made any."""
    rules: tuple[RuleReport, ...]
    sharers: tuple[str, ...] = ()
    """The others that play by its playbook. The figures are of all of them together."""

    @property
    def title(self) -> str:
        """Whom it is of."""
        return horde_words(self.agent, len(self.sharers))

    @property
    def is_sidelined(self) -> bool:
        """Whether learning keeps it out of the action, so that a rule seldom comes up."""
        return any(rule.share_unlearned is not None for rule in self.rules)

    @property
    def summary(self) -> str:
        """What it does, how close it comes and what it catches, to follow its name."""
        (first, most), *others = _mentioned(self.activities)
        parts = [f"{percent(share)} {doing}" for doing, share in others]
        opening = f"{'all' if most == 1 else percent(most) + ' of'} its time {first}"
        sentences = [f"spends {listed([opening, *parts])}."]
        if len(self.moods) == 1:
            sentences.append(f"It is always {next(iter(self.moods))}.")
        elif self.moods:
            moods = [f"{mood} {percent(share)}" for mood, share in _mentioned(self.moods)]
            sentences.append(f"It is {listed(moods)} of the time.")
        if self.closeness:
            usual, closest, unit = self.closeness
            nearer = f", and comes within {closest:,}{' in most games' * (self.games > 1)}"
            sentences.append(
                f"It is usually {counted(usual, unit)} from {self.quarry}"
                f"{nearer * (closest < usual)}."
            )
        if self.catch_share is not None:
            share = {0.0: "none", 1.0: "all"}.get(self.catch_share) or percent(self.catch_share)
            sentences.append(f"It makes {share} of the catches.")
        return " ".join(sentences)

    @property
    def leading_rule(self) -> RuleReport | None:
        """The rule that adds the most turns to a game or, if none adds any, saves the most."""
        costs = {rule: rule.cost.turns for rule in self.rules if rule.cost}
        return max(costs, key=lambda rule: (costs[rule] > 0, abs(costs[rule])), default=None)

    @property
    def most_added_turns(self) -> float:
        """What its most costly rule adds to a game, or 0."""
        return max([0, *(rule.cost.turns for rule in self.rules if rule.cost)])

    @property
    def warnings(self) -> list[str]:
        """Sentences on the rules that a viewer will seldom or never see at work."""
        found, unused = [], []
        for number, rule in enumerate(self.rules, 1):
            if rule.share_unlearned is not None:
                found.append(
                    f"Learning keeps {self.agent} out of the action: rule {number} applies to "
                    f"{percent(rule.share)} of its moves, against {percent(rule.share_unlearned)} "
                    "with the coaching alone. Add a rule that brings it in."
                )
            elif not rule.applied:
                unused.append(str(number))
        if unused:
            found.append(
                f"Rule{'s' * (len(unused) > 1)} {listed(unused)} of {self.agent} never applied "
                f"in {counted(self.games, 'game')}. Widen the conditions, or check the order."
            )
        return found

    def lines(self) -> list[str]:
        """Return the portrait as text: the summary, a line for each rule, and the warnings."""
        rules = (
            f"  {number}. {rule.sentence} ({rule.finding})."
            for number, rule in enumerate(self.rules, 1)
        )
        return [f"{self.title} {self.summary}", *rules, *(f"  {one}" for one in self.warnings)]


def shown_portraits(portraits: Sequence[Portrait]) -> tuple[list[Portrait], list[str]]:
    """Return the portraits that are worth a reader's time, and sentences on what they lack.

    Of a crowd, those with warnings come first.
    """
    shown, remarks = list(portraits), []
    if len(shown) > _MOST_SHOWN:
        shown = sorted(shown, key=lambda portrait: not portrait.warnings)[:_MOST_SHOWN]
        remarks.append(f"Not shown: {counted(len(portraits) - _MOST_SHOWN, 'more character')}.")
    if shown and 1 < shown[0].games < _FEW_GAMES:
        remarks.append(f"The portraits rest on only {shown[0].games} games.")
    return shown, remarks


def portrait_lines(portraits: Sequence[Portrait]) -> list[str]:
    """Return the portraits of a team as text."""
    shown, rest = shown_portraits(portraits)
    return [line for portrait in shown for line in portrait.lines()] + rest


def portrait_data(portrait: Portrait) -> dict[str, Any]:
    """Return a portrait as the fields of --json and of the API."""
    closeness = portrait.closeness
    rules = [
        {
            "sentence": rule.sentence,
            "applied": rule.applied,
            "obeyed": rule.obeyed,
            "share": rule.share,
            "added_turns": rule.cost and rule.cost.turns,
        }
        for rule in portrait.rules
    ]
    return {
        "agent": portrait.agent,
        "sharers": list(portrait.sharers),
        "text": "\n".join(portrait.lines()),
        "games": portrait.games,
        "activities": dict(portrait.activities),
        "moods": dict(portrait.moods),
        "usual_distance": closeness and closeness.usual,
        "closest_distance": closeness and closeness.closest,
        "catch_share": portrait.catch_share,
        "rules": rules,
        "sidelined": portrait.is_sidelined,
    }


def _mentioned(shares: Mapping[str, float]) -> list[tuple[str, float]]:
    first, *others = shares.items()
    return [first, *(one for one in others if one[1] >= _LEAST_MENTIONED)][:_MOST_MENTIONED]
