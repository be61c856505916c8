"""Why an agent does what it does: in the turns of a game, and from every cell of a board."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from xolemas_core.game.allocation import new_boards
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.game.order_packing import unpack_awareness
from xolemas_core.game.team_packing import unpack_picture
from xolemas_core.kernels import codes
from xolemas_core.kernels.arrays import Array, BoardBatch
from xolemas_core.kernels.codes import NONE
from xolemas_core.model import Contact, Recording, Rule, Sap, Scenario, Sense, Situation, Team
from xolemas_core.model.catalogue import reading_slot
from xolemas_core.model.study_results import CandidateSap, MoveReason
from xolemas_core.study.rule_explanations import applied_rule

_TURNS_AT_ONCE = 256
_RANKS = "the nearest", "second nearest", "third nearest", "farther than three others"


class DecisionMap(NamedTuple):
    """One agent set down on every cell, while the others stay where they are."""

    saps: tuple[Sap, ...]
    deciders: Array
    """int32[y, x]: the place in `saps` of the decider, or NONE where no SAP decides."""
    rules: Array
    """int32[y, x]: the place of the rule in force among the agent's, or NONE."""
    actions: Array
    """uint8[y, x]: the step that this comes to."""
    in_reach: Array
    """bool[y, x]: where the SAP that was asked about is within its reach."""
    senses: tuple[str, ...]
    """What the agent senses where it stands, in words."""


def explain(scenario: Scenario, team: Team, game: Recording, name: str) -> dict[int, MoveReason]:
    """Return an agent's decisions that came from a rule or a SAP, by the turn of their board."""
    turns = [
        turn
        for turn in range(game.turns)
        if name in game.deciders[turn] or (name, turn) in game.rules_applied
    ]
    if not turns:
        return {}
    probe, decisions = DecisionProbe(scenario, team, name), {}
    counters = defaultdict[tuple[str, bool], Iterator[int]](partial(count, 1))
    numbers = [next(counters[sap.agent, sap.coached]) for sap in probe.saps]
    for first in range(0, len(turns), _TURNS_AT_ONCE):
        some = turns[first : first + _TURNS_AT_ONCE]
        boards = probe.boards_in(game, some)
        for index, (turn, ranks) in enumerate(zip(some, probe.ranks(boards), strict=True)):
            rule, winner = applied_rule(probe, game, turn), game.deciders[turn].get(name)
            rivals = (
                place
                for place in ranks.argsort(kind="stable")
                if place != winner
                and ranks[place] < codes.ENDLESS
                and (not rule or probe.saps[place].action in rule.rule.actions)
            )
            best, second = (
                None
                if winner is None or place is None
                else CandidateSap(
                    probe.saps[place],
                    numbers[place],
                    probe.cells(ranks[place]),
                    bool(ranks[place] < 0),
                )
                for place in (winner, next(rivals, None))
            )
            decisions[turn] = MoveReason(best, second, sensed_words(probe, boards, index), rule)
    return decisions


def map_decisions(
    scenario: Scenario, team: Team, name: str, situation: Situation, about: Sap | Rule | None
) -> DecisionMap:
    """Return what an agent would decide on every cell, while the others stay where they are.

    If it is `about` a rule, the agent has the mood and hears the signals that the rule asks for.
    """
    probe = DecisionProbe(scenario, team, name)
    alone = (
        DecisionProbe(scenario, Team((about,), team.weights), name)
        if isinstance(about, Sap) and about.reach
        else None
    )
    fits = probe.fits(situation.picture[name].facing)
    drawn = probe.decide(probe.boards([situation]))
    deciders, actions = np.full(fits.shape, NONE, np.int32), np.zeros(fits.shape, np.uint8)
    rules, in_reach = deciders.copy(), np.zeros_like(fits)
    mind, (rows, columns) = _mind_for(probe, situation, about), np.nonzero(fits)

    def work(_: int, part: slice) -> None:
        cells = rows[part], columns[part]
        poses = np.tile(drawn.poses, (len(cells[0]), 1))
        poses["y"][:, probe.agent], poses["x"][:, probe.agent] = cells
        boards = probe.decide(new_boards(poses, mind.repeat(len(poses))))
        deciders[cells], actions[cells] = boards.deciders, boards.actions
        if probe.packed.scenario.rules_for(name):
            rules[cells] = boards.minds["rule"]
        if alone:
            in_reach[cells] = alone.ranks(boards)[:, 0] < 0

    BatchRunner().run(len(rows), work)
    senses = sensed_words(probe, drawn, 0)
    return DecisionMap(probe.saps, deciders, rules, actions, in_reach, senses)


def _mind_for(probe: DecisionProbe, situation: Situation, about: Sap | Rule | None) -> Array:
    """Return MIND[1] for a situation, with what a rule asks for that no cell can change."""
    if not isinstance(about, Rule):
        return probe.boards([situation]).minds
    (picture, awareness), when = situation, about.when
    contact = awareness.contact
    if when.contact == {Contact.UNKNOWN}:
        contact = Contact.UNKNOWN
    elif when.contact and contact not in when.contact:
        contact = Contact.SEEN  # as drawn: remembered from the cells that are out of sight
    awareness = awareness._replace(
        contact=contact, heard=awareness.heard | when.heard, mood=when.mood or awareness.mood
    )
    minds = probe.boards([Situation(picture, awareness)]).minds
    if when.mood_turns:
        minds["mood_turns"] = min(when.mood_turns[0], probe.packed.scenario.level.turns)
    return minds


def sensed_words(probe: DecisionProbe, boards: BoardBatch, index: int) -> tuple[str, ...]:
    """Return what an agent senses in words, for a board that it has decided on."""
    scenario, mind = probe.packed.scenario, boards.minds[index]
    agent, sensed = scenario.agents[probe.agent], mind["sensed"].tolist()
    if not agent.is_extended:
        return ()
    awareness = unpack_awareness(scenario, agent, mind)
    quarry = scenario.agents[mind["quarry"]].name
    words = [f"hears “{signal}”" for signal in sorted(awareness.heard)]
    if awareness.contact is Contact.UNKNOWN:
        return "has no contact", *words
    if awareness.contact is Contact.REMEMBERED:
        words.append(f"remembers {quarry}")
    has_teammates = bool(scenario.level.teammates(agent))
    picture = unpack_picture(scenario, boards.poses[index])
    if Sense.PATHS in agent.senses:
        (steps,) = probe.steps(picture, [(picture[agent.name][:2], picture[quarry][:2])])
        is_near = steps < scenario.world.width * scenario.world.height
        words.append(f"{steps} step{'s' * (steps != 1)} away" if is_near else "no way there")
        words += [_RANKS[sensed[reading_slot("rank")]]] * has_teammates
    if Sense.SIDES in agent.senses and has_teammates:
        words.append(
            "a teammate on its side" if sensed[reading_slot("same_side")] else "alone on its side"
        )
    if awareness.contact is Contact.SEEN and (agent.sight or Sense.SIGHT in agent.senses):
        words.append(f"sees {quarry}" if sensed[reading_slot("contact")] else "no line of sight")
    if Sense.WALLS in agent.senses:
        exits = sensed[reading_slot("exits")]
        words.append(f"{quarry} has {exits} way{'s' * (exits != 1)} out")
    return tuple(words)
