"""The colour and the figure in which each agent is drawn, with the defaults filled in."""

from collections import Counter
from typing import NamedTuple

from xolemas_core.model.agent import Role
from xolemas_core.model.appearance import Appearance
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.scenario import Scenario


class Costume(NamedTuple):
    """An agent's colour on a dark and on a light board, and what the designer chose for it."""

    on_dark: str
    on_light: str
    appearance: Appearance = Appearance()
    variant: int = 0
    """How many of its side have the same figure before it. Each gets other headgear."""


DEFAULT_COSTUMES = {
    Role.HUNTER: (
        Costume("#56B4E9", "#0072B2"),
        Costume("#D51F6E", "#7F0F40"),
        Costume("#1CF3C9", "#37AC9B"),
        Costume("#A42EFB", "#A32BFA"),
        Costume("#5D75DA", "#132E99"),
        Costume("#AA5BA6", "#6D196A"),
    ),
    Role.PREY: (
        Costume("#E69F00", "#D55E00"),
        Costume("#E6DD85", "#5D521C"),
        Costume("#B1553D", "#B36B5C"),
    ),
    Role.BYSTANDER: (Costume("#5b6880", "#8793a8"),),
}
"""Each side takes its own in turn. Only prey are orange, yellow or brown.

Those of hunters and prey all stay apart with any of the three kinds of colour blindness.
"""

Costumes = FrozenMap[str, Costume]


def costumes_of(scenario: Scenario) -> Costumes:
    """Return each agent's costume, by its name. One that is like another is dressed like it."""
    dressed, alike, found = Counter[Role](), Counter[object](), {}
    for agent in (one for one in scenario.agents if not one.like):
        choices = DEFAULT_COSTUMES[agent.side]
        usual = choices[dressed[agent.side] % len(choices)]
        dressed[agent.side] += 1
        own = scenario.attachments.appearance(agent.name)
        look = agent.side, own.figure
        found[agent.name] = Costume(
            own.colour or usual.on_dark, own.colour or usual.on_light, own, alike[look]
        )
        alike[look] += not agent.is_obstacle
    for agent in (one for one in scenario.agents if one.like):
        usual, own = found[agent.like], scenario.attachments.appearance(agent.name)
        worn = own._replace(sprite=own.sprite or usual.appearance.sprite)
        found[agent.name] = Costume(
            own.colour or usual.on_dark, own.colour or usual.on_light, worn, usual.variant
        )
    return FrozenMap((agent.name, found[agent.name]) for agent in scenario.agents)
