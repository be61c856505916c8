"""Where a lost game goes wrong, and a move that would help."""

from dataclasses import replace

from xolemas_core.game.play import play
from xolemas_core.game.slices import Slicer
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.run import run
from xolemas_core.model import Brain, Edges, Picture, Recording, Role, Sap, Scenario, Settings, Team
from xolemas_core.model.findings import Hint

_GENERATIONS = 120


def find_hint(scenario: Scenario, team: Team, game: Recording, slicer: Slicer) -> Hint:
    """The hint is the first move in which a way to win from the stuck board differs from the team's."""
    turn = _stuck_turn(scenario, game)
    board = game.picture(turn)
    stuck = {agent.name: board[agent.name][:2] for agent in scenario.learning_hunters}
    chase = _chased(scenario, team, board)
    model = chase if chase.caught else _learned(scenario, board, slicer) or chase
    own = play(scenario, team, start=board)
    for step, (played, better) in enumerate(zip(own.actions, model.actions, strict=False)):
        for name in stuck:
            is_coached = any(sap.agent == name and sap.picture == own.picture(step) for sap in scenario.coaching)
            if name in played and name in better and played[name] != better[name] and not is_coached:
                return Hint(stuck, turn + step, Sap(name, own.picture(step), better[name]))
    return Hint(stuck, turn, None)


def _stuck_turn(scenario: Scenario, game: Recording) -> int:
    """Where its loop begins or, without one, where the hunters first come nearest."""
    if game.stuck_at is not None:
        return game.trace.index(game.trace[game.stuck_at])
    hunters, prey = scenario.with_role(Role.HUNTER), scenario.with_role(Role.PREY)

    def gap(turn: int) -> int:
        board = game.trace[turn]
        pairs = ((board[a.name], board[b.name]) for a in hunters for b in prey if b.name in board)
        return sum(sum(map(abs, scenario.world.offset(*pair))) for pair in pairs)

    return min(range(game.captures[-1].turn if game.captures else 0, game.turns), key=gap)


def _chased(scenario: Scenario, team: Team, board: Picture) -> Recording:
    brain = Brain.CHASE if scenario.world.edges is Edges.OPEN else Brain.CHASE_PATH
    agents = (replace(a, brain=brain) if a in scenario.learning_hunters else a for a in scenario.agents)
    return play(replace(scenario, agents=tuple(agents)), team, start=board)


def _learned(scenario: Scenario, board: Picture, slicer: Slicer) -> Recording | None:
    """Only without chance in the moves, where one game tells."""
    if any(agent.acts_by_chance for agent in scenario.agents) or scenario.learning_prey or scenario.misfit(board):
        return None
    agents = tuple(replace(agent, start=board[agent.name]) for agent in scenario.agents)
    learner = make_learner(replace(scenario.uncoached, agents=agents, drills=(), settings=Settings()), 0, slicer)
    run(learner, _GENERATIONS)
    return learner.best_game() if learner.has_succeeded else None
