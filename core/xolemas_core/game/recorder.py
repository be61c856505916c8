"""Turns a kernel's trace into a recording."""

from xolemas_core.game.teams import unpack_poses
from xolemas_core.kernels.arrays import ACTIONS, NONE, Record, Trace
from xolemas_core.model import Capture, Picture, Recording, Scenario


def to_recording(scenario: Scenario, trace: Trace, result: Record) -> Recording:
    names = [agent.name for agent in scenario.agents]
    status = trace.status[: result["turns"] + 1]
    poses = [unpack_poses(row) for row in trace.poses[: len(status)]]
    free, action, decider = (status[field].tolist() for field in ("is_free", "action", "decider"))
    is_ready = (status["is_free"] & (status["wait"] == 0)).tolist()
    agents, turns = range(len(names)), range(1, len(status))
    return Recording(
        caught=bool(result["caught"]),
        fitness=int(result["fitness"]),
        trace=tuple(Picture((names[i], poses[t][i]) for i in agents if free[t][i]) for t in range(len(status))),
        actions=tuple({names[i]: ACTIONS[action[t][i]] for i in agents if is_ready[t - 1][i]} for t in turns),
        deciders=tuple(
            {names[i]: decider[t][i] for i in agents if is_ready[t - 1][i] and decider[t][i] != NONE} for t in turns
        ),
        captures=tuple(Capture(names[i], t, poses[t][i]) for t in turns for i in agents if free[t - 1][i] > free[t][i]),
        stuck_at=None if result["stuck_at"] == NONE else int(result["stuck_at"]),
    )
