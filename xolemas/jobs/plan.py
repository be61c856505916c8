"""What a run begins with."""

from typing import NamedTuple

from xolemas_core.model import Scenario, Team
from xolemas_core.model.checkpoint import Checkpoint


class Plan(NamedTuple):
    scenario: Scenario
    seed: int
    fixed: Team | None = None
    """Its agents play as they are, without learning."""
    onward_from: Team | None = None
    """What it has learned is the first population."""
    checkpoint: Checkpoint | None = None
    """The run to go on with, whose scenario, seed and fixed team these are."""
