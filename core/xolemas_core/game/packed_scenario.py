"""A scenario, packed and ready to be played."""

from collections.abc import Sequence

import numpy as np

from xolemas_core.game.allocation import new_games, new_trace, new_workspace
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packing import pack_rules
from xolemas_core.game.recorder import to_recording
from xolemas_core.game.result_reading import hunters_won, prey_won
from xolemas_core.game.team_packing import empty_teams, pack_picture, pack_team
from xolemas_core.game.trick_packing import with_tricks
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Array, GameBatch, PackedTeams, Record, Trace, Workspace
from xolemas_core.kernels.codes import HUNTER, NONE, PREY
from xolemas_core.kernels.rules.batches import play_games
from xolemas_core.kernels.world.random_placement import draw_games
from xolemas_core.model import Drill, Fitness, InputError, Recording, Scenario, Score, Team
from xolemas_core.model.study_results import Walk


class PackedScenario:
    """Plays a given team, alone or followed by learned lists of up to `room` SAPs an agent."""

    def __init__(
        self,
        scenario: Scenario,
        team: Team,
        room: int = 0,
        runner: BatchRunner | None = None,
        fitness: Fitness = Fitness.MANHATTAN,
    ) -> None:
        self.scenario = scenario.played_by(team)
        self.rules = pack_rules(self.scenario, team, fitness is Fitness.PATH)
        self._runner = runner or BatchRunner()
        lists = (self.scenario.level.saps_for(team, agent.name) for agent in scenario.agents)
        self.longest_list = max(map(len, lists)) + room
        self.workspaces = [
            new_workspace(self.rules, self.longest_list) for _ in range(self._runner.threads)
        ]
        self.given = pack_team(scenario, self.rules, team, self.workspaces[0], is_shared=True)
        self.nothing = empty_teams(self.rules, self.given.pool, 1, 0)

    def games(self, stream: int, count: int, anywhere: bool = False) -> GameBatch:
        """Draw the first games of a stream.

        With `anywhere`, the prey and all hunters that can move start at random, if there is room.
        """
        games, rules = (
            new_games(np.zeros((count, len(self.scenario.agents)), records.POSE)),
            self.rules,
        )
        if anywhere:
            rules = rules._replace(agents=rules.agents.copy())
            is_player = np.isin(rules.agents["role"], (HUNTER, PREY)) & rules.agents["can_move"]
            rules.agents["starts_anywhere"] |= is_player | rules.agents["is_replaced"]
        homeless = draw_games(rules, games, np.array([stream], np.uint64), np.zeros(1, np.uint64))
        if homeless != NONE and anywhere:
            return self.games(stream, count)
        if homeless != NONE:
            name = self.scenario.agents[homeless].name
            raise InputError(f'agent "{name}", start: there is no free place where its body fits')
        return games

    def set_games(self, drills: Sequence[Drill], stream: int) -> GameBatch:
        """Return one game on each of the coach's own starts, with its trick if it has one."""
        games = self.games(stream, len(drills))
        for index, drill in enumerate(drills):
            games.starts[index] = pack_picture(self.scenario, drill.picture)
            games.drill[index] = index
        return with_tricks(self.scenario, games, [drill.trick for drill in drills])

    def results(self, games: GameBatch) -> Array:
        """Play games with the given team alone, and return RESULT[game]."""
        results, only = np.zeros((1, len(games.seeds)), records.RESULT), np.zeros(1, np.int64)

        def play_part(thread: int, part: slice) -> None:
            work, some = self.workspaces[thread], games.part(part)
            play_games(
                self.rules,
                work,
                self.given,
                self.nothing,
                only,
                some,
                work.no_trace,
                results[:, part],
            )

        self._runner.run(len(games.seeds), play_part, self.workspaces)
        return np.asarray(results[0])

    def contest(self, learned: PackedTeams, games: GameBatch) -> Array:
        """Play games with each of the learned teams, and return RESULT[team, game]."""
        teams = np.arange(len(learned.counts), dtype=np.int64)
        results = np.zeros((len(teams), len(games.seeds)), records.RESULT)

        def play_part(thread: int, part: slice) -> None:
            work = self.workspaces[thread]
            play_games(
                self.rules,
                work,
                self.given,
                learned,
                teams[part],
                games,
                work.no_trace,
                results[part],
            )

        self._runner.run(len(teams), play_part, self.workspaces)
        return results

    def trace(
        self,
        games: GameBatch,
        learned: PackedTeams | None = None,
        team: int = 0,
        is_whole: bool = False,
    ) -> tuple[Trace, Record]:
        """Play the first of the games, and return its trace and its result."""
        trace, results = new_trace(self.rules, self.rules.turns + 1, is_whole), []
        self._runner.run(
            1,
            lambda *_: results.append(self.fill(trace, self.workspaces[0], games, learned, team)),
            self.workspaces,
        )
        return trace, results[0]

    def fill(
        self,
        trace: Trace,
        work: Workspace,
        games: GameBatch,
        learned: PackedTeams | None = None,
        team: int = 0,
    ) -> Record:
        """Play the first of the games into a trace, and return its result.

        It goes from the trace's first turn until the game ends or the trace is full.
        """
        results, teams = np.zeros((1, 1), records.RESULT), np.array([team], np.int64)
        play_games(
            self.rules,
            work,
            self.given,
            learned or self.nothing,
            teams,
            games.part(slice(1)),
            trace,
            results,
        )
        result: Record = results[0, 0]
        return result

    def record(
        self, games: GameBatch, learned: PackedTeams | None = None, team: int = 0
    ) -> Recording:
        """Play the first of the games to its end, and return the recording."""
        return to_recording(self.scenario, *self.trace(games, learned, team, is_whole=True))

    def walks(
        self, games: GameBatch, learned: PackedTeams, teams: Array, count: int, agents: Array
    ) -> list[Walk]:
        """Return how some agents move in the first game, for up to `count` of the teams."""
        walks = []
        for team in teams[:: max(len(teams) // count, 1)][:count]:
            trace, result = self.trace(games, learned, team, is_whole=True)
            poses = trace.poses[: result["turns"] + 1]
            table = np.stack([poses[field] for field in ("x", "y", "facing")], axis=2)
            walks += [Walk(self.scenario.agents[agent].name, table[:, agent]) for agent in agents]
        return walks


def turns_traced(result: Record) -> int:
    """Return the turns of a game up to its end, or to where it begins to repeat itself."""
    return int(result["turns"] if result["stuck_at"] == NONE else result["stuck_at"])


def total(results: Array, fitness: Fitness = Fitness.MANHATTAN) -> Score:
    """Sum RESULT[game] into a score. With objectives, any fitness but turns is their cost."""
    turns = sum(results["counted_turns"].tolist())
    return Score(
        len(results),
        int(hunters_won(results).sum()),
        turns,
        turns if fitness is Fitness.TURNS else sum(results["cost"].tolist()),
        int(prey_won(results).sum()),
    )
