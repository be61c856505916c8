"""The fog's background jobs. Like those in `tasks`, each imports the engine only as it runs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.model import Recording, Scenario, Team

if TYPE_CHECKING:
    from xolemas_core.study.fields_of_view import CellPatch, SearchMap, Viewpoint


def view_task(
    scenario: Scenario, name: str, viewpoints: Sequence["Viewpoint"], _: BatchRunner
) -> dict["Viewpoint", "CellPatch"]:
    """Return what an agent sees from each of some viewpoints."""
    from xolemas_core.study.fields_of_view import fields_of_view

    return fields_of_view(scenario, name, viewpoints)


def search_map_task(
    scenario: Scenario, team: Team, game: Recording, name: str, _: BatchRunner
) -> list["SearchMap"]:
    """Return an agent's search map on each board of a game."""
    from xolemas_core.study.fields_of_view import search_maps

    return search_maps(scenario, team, game, name)
