"""What a run begins with."""

from typing import NamedTuple

from xolemas_core.model.checkpoint import Checkpoint
from xolemas_core.model.sap import Team
from xolemas_core.model.scenario import Scenario


class RunPlan(NamedTuple):
    """The scenario, seed and teams that a learning run begins with."""

    scenario: Scenario
    seed: int
    fixed: Team | None = None
    """Its agents play as they are, without learning."""
    onward_from: Team | None = None
    """What it has learned is the first population."""
    checkpoint: Checkpoint | None = None
    """The run to go on with, whose scenario, seed and fixed team these are."""

    @classmethod
    def resuming(cls, checkpoint: Checkpoint) -> "RunPlan":
        """Return the plan that goes on from a checkpoint.

        A run that was stopped within its first generation simply begins again.
        """
        return cls(
            checkpoint.scenario,
            checkpoint.seed,
            checkpoint.against,
            None,
            checkpoint if checkpoint.generation else None,
        )

    @property
    def first_checkpoint(self) -> Checkpoint:
        """The checkpoint of generation 0, when nothing has been learned."""
        return Checkpoint(self.scenario, self.seed, 0, (), self.fixed)
