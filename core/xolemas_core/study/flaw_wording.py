"""Puts a flaw into words, from the boards on which it really comes up."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.model import Agent, Picture, Recording, Sap, Scenario, Sense, Tactic, Team
from xolemas_core.model.catalogue import reading_slot
from xolemas_core.model.difficulty import DifficultyFlaw
from xolemas_core.model.wording import percent
from xolemas_core.study.explanations import sensed_words

MISTAKES = {
    Tactic.AMBUSH: "takes the long way, to get ahead of the prey,",
    Tactic.CIRCLE: "takes the long way round the prey",
    Tactic.GO_TO: "takes the long way, by “{place}”,",
    Tactic.SPREAD_OUT: "loses interest and wanders off",
    Tactic.PATROL: "loses interest and goes back to its patrol",
    Tactic.KEEP_AWAY: "loses interest and turns away",
    Tactic.HOLD: "hangs back",
    Tactic.FOLLOW: "tags along behind a teammate",
    Tactic.CHASE: "forgets its teammates and runs straight after the prey",
}
"""The tactics that a flaw can order, and how each looks to a player."""

_WAYS = "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"
_SIDES = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}
_MOMENTS_A_GAME = 6
_NEARLY_ALWAYS, _OFTEN = 0.9, 0.75
_MOST_FACTS = 3

_Moment = tuple[Recording, int, str]
"""A game, a turn, and the agent that chooses in it."""


def describe_flaws(
    scenario: Scenario, team: Team, games: Sequence[Recording]
) -> list[DifficultyFlaw]:
    """Put a team's flaws into words. SAPs that look like the same mistake count as one flaw."""
    alike: dict[str, list[Sap]] = {}
    for sap in team.saps:
        if sap.is_flaw:
            alike.setdefault(_mistake_words(sap), []).append(sap)
    return [_describe(scenario, team, tuple(saps), games) for saps in alike.values()]


def _describe(
    scenario: Scenario, team: Team, saps: tuple[Sap, ...], games: Sequence[Recording]
) -> DifficultyFlaw:
    """It names what nearly always holds when the flaw decides, and seldom otherwise."""
    level, ids, places = scenario.level, {sap.id for sap in saps}, dict[str, set[int]]()
    for hunter in level.learning_hunters:
        for place, sap in enumerate(level.saps_for(team, hunter.name)):
            if sap.id in ids:
                places.setdefault(hunter.name, set()).add(place)
    flawed, sound, struck = list[_Moment](), list[_Moment](), 0
    for game in games:
        moments = [
            (game, turn, name)
            for turn, made in enumerate(game.deciders)
            for name in made
            if name in places
        ]
        own = [one for one in moments if game.deciders[one[1]][one[2]] in places[one[2]]]
        others = [one for one in moments if game.deciders[one[1]][one[2]] not in places[one[2]]]
        flawed, sound, struck = flawed + _few(own), sound + _few(others), struck + bool(own)
    who = "A hunter" if len(places) > 1 else saps[0].agent[0].upper() + saps[0].agent[1:]
    if not flawed:
        return DifficultyFlaw(
            saps, f"{who} {_mistake_words(saps[0])} on boards like the picture.", 0.0
        )
    probe = {name: DecisionProbe(scenario, team, name) for name in places}
    usual, special = (
        Counter(chain(*(_facts(probe[one[2]], one) for one in some))) for some in (sound, flawed)
    )
    telling = [fact for fact, count in special.items() if count >= _NEARLY_ALWAYS * len(flawed)]
    telling = sorted(
        (fact for fact in telling if usual[fact] < _OFTEN * len(sound)), key=usual.__getitem__
    )
    gaps = sorted(
        _gap(scenario, scenario.agent(name), game.trace[turn]) for game, turn, name in flawed
    )
    low, high = gaps[len(gaps) // 20], gaps[-1 - len(gaps) // 20]
    apart = f"{low} cell{'s' * (low != 1)}" if low == high else f"{low} to {high} cells"
    when = f" ({'; '.join(telling[:_MOST_FACTS])})" if telling else ""
    return DifficultyFlaw(
        saps,
        f"{who} {_mistake_words(saps[0])} when it is {apart} from the prey{when}.",
        struck / len(games),
    )


def describe_hesitation(scenario: Scenario, share: float) -> DifficultyFlaw:
    """Put into words that the hunters let a share of their turns go by."""
    who = (
        "The hunters are slow to react: each"
        if scenario.level.learning_hunters[1:]
        else "The hunter is slow to react: it"
    )
    return DifficultyFlaw((), f"{who} lets {percent(share)} of its turns go by.", 1.0)


def _few(moments: list[_Moment]) -> list[_Moment]:
    return moments[:: len(moments) // _MOMENTS_A_GAME + 1]


def _mistake_words(sap: Sap) -> str:
    if isinstance(sap.action, Tactic):
        return MISTAKES[sap.action].format(place=sap.place)
    way = round(math.atan2(*sap.action.step[::-1]) / (math.pi / 4)) % len(_WAYS)
    return f"takes a wrong step to the {_WAYS[way]}"


def _gap(scenario: Scenario, agent: Agent, board: Picture) -> int:
    offsets = (
        scenario.world.offset(board[agent.name], board[a.name])
        for a in scenario.level.opponents(agent)
        if a.name in board
    )
    return min(round(math.hypot(*offset)) for offset in offsets)


def _facts(probe: DecisionProbe, moment: _Moment) -> list[str]:
    (game, turn, name), scenario = moment, probe.packed.scenario
    agent, board = scenario.agent(name), game.trace[turn]
    facts = set[str]()
    if agent.is_extended:
        boards = probe.decide(probe.boards_in(game, [turn]))
        facts.update(sensed_words(probe, boards, 0))
        if boards.minds[0]["sensed"][reading_slot("rank")]:
            facts.add("a teammate is nearer")
    for other in (
        *scenario.level.opponents(agent),
        *(one for one in scenario.agents if one.is_obstacle),
    ):
        if Sense.OFFSETS in agent.senses and other.name in board:
            dx, dy = scenario.world.offset(board[other.name], board[name])
            facts |= {
                f"{side} of {other.name}" for side, (x, y) in _SIDES.items() if x * dx + y * dy > 0
            }
    return sorted(fact for fact in facts if not fact.endswith(" away"))
