"""Which numbers make up each agent's situations, and how much each counts."""

from collections.abc import Iterator

from xolemas_core.kernels.codes import ACROSS, DOWN, ENDLESS, FACING, SENSED
from xolemas_core.model import (
    Agent,
    Brain,
    Edges,
    Facing,
    InputError,
    Scenario,
    Sense,
    Team,
    limits,
)
from xolemas_core.model.catalogue import reading_slot

Feature = tuple[int, int, float, float]

_DECISIVE = 1000
"""The weight of a signal, and of having lost sight of the quarry.

It outweighs all the other senses together.
"""
_MOOD_WEIGHT = 10**6
"""It outweighs offsets too."""
_LARGE_SLOTS = tuple(map(reading_slot, ("quarry_across", "quarry_down", "mood")))


def list_features(scenario: Scenario, team: Team) -> list[list[Feature]]:
    """Return, for each agent, the features that can add to a distance.

    One that is like another has that one's, with the two changing places.
    """
    poses = {
        item
        for picture in (scenario.level.start, *(sap.picture for sap in team.saps))
        for item in picture.items()
    }
    usual = {
        agent.name: agent.start.facing if agent.start else Facing.N for agent in scenario.agents
    }
    turned = {name for name, pose in poses if pose.facing != usual[name]}
    turned |= {agent.name for agent in scenario.agents if agent.can_turn}
    # Those that change places need not face the same way.
    turned |= {name for agent in scenario.agents if agent.like for name in (agent.name, agent.like)}
    farthest = max((max(abs(pose.x), abs(pose.y)) for _, pose in poses), default=0)
    listed = [list(_features(scenario, team, observer, turned)) for observer in scenario.agents]
    for number, agent in enumerate(scenario.agents):
        owner = scenario.agents.index(scenario.level.playbook_owner(agent))
        swapped = {owner: number, number: owner}
        listed[number] = [(swapped.get(one[0], one[0]), *one[1:]) for one in listed[owner]]
    for observer, features in zip(scenario.agents, listed, strict=True):
        _check_exact(scenario, observer, features, farthest)
    return listed


def is_plain_reading(feature: Feature) -> bool:
    """Return whether a feature is a small sensed number with a small weight. Those come last."""
    return feature[1] >= SENSED and feature[1] - SENSED not in _LARGE_SLOTS


def _features(
    scenario: Scenario, team: Team, observer: Agent, turned: set[str]
) -> Iterator[Feature]:
    if observer.brain is not Brain.LEARN:
        return
    world, weights = scenario.world, team.weights.get(observer.name, observer.weights)
    across, down = (world.width, world.height) if world.edges is Edges.WRAP else (ENDLESS, ENDLESS)
    hidden = scenario.level.opponents(observer) if observer.sight else ()
    watched = [
        (number, other, weight)
        for number, other in enumerate(scenario.agents if Sense.OFFSETS in observer.senses else ())
        if (weight := weights.get(other.name, 1)) and other not in hidden
    ]
    for number, other, weight in watched:
        if other is not observer:
            yield from ((number, ACROSS, weight, across), (number, DOWN, weight, down))
    # The rules' do² mod 8 is the square of the gap between facings, the short way round.
    yield from (
        (number, FACING, weight, len(Facing))
        for number, other, weight in watched
        if other.name in turned
    )
    own = scenario.agents.index(observer)
    if hidden and Sense.OFFSETS in observer.senses and (weight := weights.get(hidden[0].name, 1)):
        yield own, SENSED + reading_slot("quarry_across"), weight, across
        yield own, SENSED + reading_slot("quarry_down"), weight, down
    if observer.moods[1:]:
        yield own, SENSED + reading_slot("mood"), _MOOD_WEIGHT, 2 * limits.MOODS
    yield from (
        (own, SENSED + slot, weight, ENDLESS)
        for slot, weight in _sensed(scenario, observer).items()
    )


def _sensed(scenario: Scenario, observer: Agent) -> dict[int, int]:
    weights = {
        reading_slot(reading.name) + index: reading.weight
        for sense in observer.senses
        for reading in sense.readings
        for index in range(reading.size)
    }
    signals = [
        reading_slot("signal") + scenario.level.signals.index(signal)
        for signal in scenario.level.audible(observer)
    ]
    return weights | dict.fromkeys(
        [*signals, *([reading_slot("contact")] if observer.sight else [])], _DECISIVE
    )


def _check_exact(
    scenario: Scenario, observer: Agent, features: list[Feature], farthest: int
) -> None:
    world = scenario.world
    roaming = (
        scenario.level.turns
        if world.edges is Edges.OPEN
        else max(agent.shape.radius for agent in scenario.agents)
    )
    widest_gap = 4 * (max(world.width, world.height, farthest) + roaming)
    if sum(weight * min(widest_gap, period) ** 2 for _, _, weight, period in features) >= ENDLESS:
        raise InputError(
            f'the weights of "{observer.name}" are too large for a world of this size; '
            "scale them down"
        )
