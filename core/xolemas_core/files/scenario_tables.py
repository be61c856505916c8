"""A scenario as the tables of its file, without defaults, like a hand-written one."""

import heapq
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

from xolemas_core.files.agents import agent_data, implied_agent_data
from xolemas_core.files.appearances import appearance_data
from xolemas_core.files.coaching import coached_data, drill_data, play_data
from xolemas_core.files.double import double_text
from xolemas_core.files.objectives import item_data, rules_data, zone_data
from xolemas_core.files.recording import played_game_text
from xolemas_core.files.saps import with_short_pictures
from xolemas_core.files.scenario_attachments import embedded
from xolemas_core.files.scenario_reader import FORMAT
from xolemas_core.files.scoreboard import round_data
from xolemas_core.files.settings import settings_data
from xolemas_core.files.team import team_text
from xolemas_core.files.world import source_data, world_data
from xolemas_core.model import Agent, Scenario
from xolemas_core.model.appearance import Appearance

Data = dict[str, Any]
TOP = ""
SINGLE = (TOP, "source", "world", "rules", "learning")
"""The keys that hold one table, and not a list of them."""


class ScenarioTable(NamedTuple):
    """A part of a scenario, with the means to write it as a TOML table when that is needed."""

    subject: Any
    """The part of the scenario that it describes."""
    describe: Callable[[Any], Data] = dict
    imply: Callable[[Any], Data] = lambda _: {}
    """Gives the defaults that a file may spell out, and that depend on its other keys."""

    def data(self) -> Data:
        """Return the keys and values that a file must hold for this part."""
        return self.describe(self.subject)


@dataclass(frozen=True)
class _AgentSubject:
    """All that one `[[agents]]` table describes, with the id and the name that it is known by."""

    id: int = field(compare=False)
    agent: Agent
    appearance: Appearance

    @property
    def name(self) -> str:
        return self.agent.name


def tables_of(scenario: Scenario, as_read: bool = False) -> dict[str, list[ScenarioTable]]:
    """Return a scenario's tables by key, in the order of a new file.

    There the rules come before the hints. With `as_read`, they mingle as they did when read.
    """

    def each(subjects: Iterable[Any], describe: Callable[[Any], Data]) -> list[ScenarioTable]:
        return [ScenarioTable(subject, describe) for subject in subjects]

    rules, hints = scenario.coaching.rules, with_short_pictures(scenario.coaching.saps, scenario)
    coached = heapq.merge(rules, hints, key=attrgetter("id")) if as_read else (*rules, *hints)
    top = {"format": FORMAT, "name": scenario.name, "about": scenario.about}
    return {
        TOP: [ScenarioTable({key: value for key, value in top.items() if value})],
        "source": each(
            [scenario.attachments.source] if scenario.attachments.source else [], source_data
        ),
        "world": [
            ScenarioTable(
                scenario.world,
                world_data,
                lambda world: {"width": world.width, "height": world.height},
            )
        ],
        "rules": [ScenarioTable(rules_data(scenario.level))],
        "learning": [ScenarioTable(settings_data(scenario.settings))],
        "agents": [
            ScenarioTable(
                _AgentSubject(agent.id, agent, scenario.attachments.appearance(agent.name)),
                lambda one: agent_data(one.agent) | appearance_data(one.appearance),
                lambda one: implied_agent_data(one.agent),
            )
            for agent in scenario.agents
        ],
        "places": each(
            scenario.level.places, lambda place: {"name": place.name, "at": list(place.cell)}
        ),
        "zones": each(scenario.level.zones, zone_data),
        "items": each(scenario.level.items, item_data),
        "coaching": each(coached, coached_data),
        "plays": each(scenario.coaching.plays, play_data),
        "drills": each(scenario.coaching.drills, drill_data),
        "ways_to_win": each(scenario.coaching.ways_to_win, drill_data),
        "scoreboard": each(scenario.attachments.scoreboard, round_data),
        "teams": each(
            scenario.attachments.teams.items(),
            lambda kept: {"name": kept[0], "team": embedded(team_text(kept[1]))},
        ),
        "games": each(
            scenario.attachments.games,
            lambda played_game: {"recording": embedded(played_game_text(played_game))},
        ),
        "doubles": each(
            scenario.attachments.doubles, lambda double: {"brain": embedded(double_text(double))}
        ),
    }
