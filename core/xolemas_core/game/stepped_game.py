"""A game that is played turn by turn, with actions from outside."""

from collections.abc import Mapping
from copy import copy
from functools import cached_property
from itertools import product

import numpy as np

from xolemas_core.game.allocation import new_trace
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.recorder import to_recording
from xolemas_core.game.result_reading import outcome_of
from xolemas_core.game.team_packing import pack_picture, unpack_picture
from xolemas_core.kernels.arrays import Array, Record
from xolemas_core.kernels.codes import ACTIONS, NONE, PREY, SEEN, STAY
from xolemas_core.model import (
    Action,
    Agent,
    Brain,
    InputError,
    Order,
    Picture,
    Pose,
    Recording,
    Role,
    Scenario,
    Team,
)
from xolemas_core.model.objectives import Area

UNSEARCHED, LIKELY = 1, 2
"""The marks of a search map."""

_DEALS, _HEAD_START = 20, 6
_INTENTIONS = "order", "decider"
_MOVES = "heading", "idle", "back"
"""The fields of a mind that carrying out an action sets."""


def _cells_to(area: Area, pose: Pose) -> int:
    across = max(area.x - pose.x, pose.x - area.x - area.width + 1, 0)
    return across + max(area.y - pose.y, pose.y - area.y - area.height + 1, 0)


class SteppedGame:
    """One game, stepped turn by turn: for Play mode, for PettingZoo, and to replay a recording.

    Left to itself, it is the game that `play` plays with the same seed.

    With `looks_ahead`, the next turn is always worked out beforehand, so that `choice` can tell
    what the brains would do. Every brain then thinks in every turn, and overruling one agent
    changes nobody else's choice, memory or random numbers. Otherwise an agent that is given an
    action does not think.

    `turn` counts the turns played, and `outcome` says how the game stands after them.
    """

    def __init__(
        self,
        scenario: Scenario,
        team: Team,
        seed: int,
        start: Picture | None = None,
        looks_ahead: bool = False,
    ) -> None:
        self.scenario, self.team = scenario, team
        self._looks_ahead = looks_ahead
        self._packed = PackedScenario(scenario, team)
        self._numbers = {agent.name: number for number, agent in enumerate(scenario.agents)}
        script = np.empty((scenario.level.turns, len(self._numbers)), np.int8)
        self._work = self._packed.workspaces[0]._replace(script=script)
        self._trace = new_trace(self._packed.rules, scenario.level.turns + 1, is_whole=True)
        self.restart(seed, start)

    @classmethod
    def fair(cls, scenario: Scenario, team: Team, seed: int) -> "SteppedGame":
        """Begin a game for a person, on a start that is fair if that can be helped.

        No prey is set down in or beside the pen or the exit, and no hunter near a prey.
        """
        packed, level = PackedScenario(scenario, team), scenario.level
        prey = level.agents_with_role(Role.PREY)
        pairs = list(product(level.agents_with_role(Role.HUNTER), prey))
        dealt = [one for one in prey if not one.start]
        ends = level.pen, level.prey_wins.reach if level.prey_wins else ""
        areas = [zone.area for zone in level.zones if zone.name in ends]
        starts = [
            unpack_picture(scenario, poses)
            for poses in packed.games(stream(seed, StreamPurpose.PLAY), _DEALS).starts
        ]

        def room(board: Picture) -> tuple[bool, int]:
            gaps = [
                sum(map(abs, scenario.world.offset(board[one.name], board[other.name])))
                for one, other in pairs
            ]
            clear = [_cells_to(area, board[one.name]) for area in areas for one in dealt]
            return all(clear), min(*gaps, *(2 * cells for cells in clear), _HEAD_START)

        return cls(scenario, team, seed, max(starts, key=room))

    @classmethod
    def resumed(
        cls, scenario: Scenario, team: Team, seed: int, game: Recording, turn: int
    ) -> "SteppedGame":
        """Go on from so many turns of a recorded game, with the minds that its agents had by then.

        If its moves no longer lead there, a new game begins on that board.
        """
        if game.trace[0].keys() != {
            agent.name for agent in scenario.agents
        } or scenario.level.misfit(game.trace[turn]):
            raise InputError("that game was played with other agents or other walls")
        for name, brain in game.brains.items():
            scenario = scenario.with_brain([scenario.agent(name)], brain)
        if turn <= scenario.level.turns and not scenario.level.misfit(game.trace[0]):
            match = cls(scenario, team, seed, game.trace[0])
            if any(map(match._has_intentions, scenario.agents)):
                for _ in range(turn):
                    match.repeat(game)
            else:
                for index, made in enumerate(game.actions[:turn]):
                    match._prompt(index, made)
                match._play_up_to(turn)
            if match.game.trace == game.trace[: turn + 1]:
                return match
        if len(game.trace[turn]) < len(game.trace[0]):
            raise InputError("that game cannot go on, because the level has changed since")
        return cls(scenario, team, seed, game.trace[turn])

    def restart(self, seed: int, start: Picture | None = None) -> None:
        """Begin another game, on the start that the seed gives or on a given one."""
        self._games = self._packed.games(stream(seed, StreamPurpose.PLAY), 1)
        if start:
            self._games.starts[0] = pack_picture(self.scenario, start)
        self._work.script[:] = NONE
        self._recording: Recording | None = None
        self.turn = 0
        self._play_up_to(0)

    @property
    def game(self) -> Recording:
        """The turns so far. They are recorded only when asked for, so stepping stays cheap."""
        if self._recording is None:
            self._recording = to_recording(self._packed.scenario, self._trace, self._result)
        elif self._recording.turns < self.turn:
            new = self._trace._replace(first=self._recording.turns)
            rest = to_recording(self._packed.scenario, new, self._result)
            self._recording = self._recording.followed_by(rest)
        return self._recording

    @property
    def poses(self) -> Array:
        """POSE[agent] on the present board. A prey that is caught stays where that happened."""
        return np.asarray(self._trace.poses[self.turn])

    @property
    def status(self) -> Array:
        """STATUS[agent] on the present board."""
        return np.asarray(self._trace.status[self.turn])

    @property
    def minds(self) -> Array:
        """MIND[agent].

        With `looks_ahead` they have seen the present board, unless it is the last.
        """
        return self._work.minds

    @property
    def settled_minds(self) -> Array:
        """MIND[agent] as the last turn left them. It is empty if none has a mind."""
        return np.asarray(self._trace.minds[self.turn])

    @property
    def headings(self) -> Array:
        """The code of the step that each agent looks along. It is empty if none has a mind."""
        return np.asarray(self._trace.minds["heading"][self.turn])

    @property
    def items_left(self) -> Array:
        """bool[item]: which of `Level.all_items` are still on the present board."""
        return np.asarray(self._work.taken_at > self.turn)

    @property
    def fitness(self) -> int:
        """The distances from hunters to prey, summed over the turns so far."""
        return int(self._trace.fitness[self.turn])

    @property
    def is_over(self) -> bool:
        """Whether a side has won, or time has run out."""
        return self.outcome.is_decided or self.turn == self.scenario.level.turns

    def is_ready(self, name: str) -> bool:
        """Return whether an agent chooses in the next turn."""
        status = self.status[self._numbers[name]]
        return bool(status["is_free"] and not status["wait"]) and not self.is_over

    def choice(self, name: str) -> Action:
        """Return what the brain of an agent that is ready would do. It needs `looks_ahead`."""
        assert self._looks_ahead
        return ACTIONS[int(self._work.status[self._numbers[name]]["action"])]

    def is_open(self, name: str, action: Action) -> bool:
        """Return whether edges, walls and scenery allow an agent an action."""
        rules, number = self._packed.rules, self._numbers[name]
        x, y, facing = self.poses[number].tolist()
        ground = rules.ground[rules.bodies[number, facing]["ground"]]
        row = min(max(y + rules.margin, 0), ground.shape[0] - 1)
        column = min(max(x + rules.margin, 0), ground.shape[1] - 1)
        return bool(ground[row, column] >> ACTIONS.index(action) & 1)

    def advance(self, actions: Mapping[str, Action]) -> None:
        """Play one turn. Agents without an action follow their brains; busy ones ignore theirs.

        With `looks_ahead`, one that does as its brain would also raises that brain's signal.
        """
        if not self._looks_ahead:
            self._prompt(self.turn, actions)
            self._play_up_to(self.turn + 1)
            return
        overruled = {
            name: action
            for name, action in actions.items()
            if self.is_ready(name) and action is not self.choice(name)
        }
        self._accept(self._play_again(overruled) if overruled else self._ahead)

    def repeat(self, game: Recording) -> None:
        """Play the next turn as a recorded game has it, unless this one is over.

        Agents with senses or rules think all the same, so that their moods, signals, patrols and
        searches go on as they did. It is not for a game that `looks_ahead`.
        """
        if self.is_over:
            return
        made = game.actions[self.turn]
        thinkers = {
            name: action
            for name, action in made.items()
            if self.is_ready(name) and self._has_intentions(self.scenario.agent(name))
        }
        hesitation = self._repeater.rules.agents["hesitate"]
        for name in thinkers:
            hesitation[self._numbers[name]] = self._has_hesitated(game, name)
        self._prompt(self.turn, {name: made[name] for name in made.keys() - thinkers})
        self._minds_before = self._work.minds.copy()
        trace = self._trace._replace(poses=self._trace.poses[: self.turn + 2], first=self.turn)
        result = self._repeater.fill(trace, self._work, self._games)
        chosen = self._work.status["action"]
        overruled = {
            name: action
            for name, action in thinkers.items()
            if action is not ACTIONS[chosen[self._numbers[name]]]
        }
        self._accept(self._play_again(overruled) if overruled else result)

    def search_map(self, name: str) -> Array:
        """Return uint8[y, x]: where an agent took its quarry to be, when it last looked round.

        `LIKELY` marks the cells that the quarry can have reached unseen. With none of those left,
        `UNSEARCHED` marks what an agent that is searching has yet to look at.
        """
        work, rules, number = self._work, self._packed.rules, self._numbers[name]
        mind, marks = work.minds[number], np.zeros(rules.is_opaque.shape, np.uint8)
        is_lost = mind["contact"] != SEEN and rules.agents["keeps_search_map"][number]
        if is_lost and mind["clue_size"]:
            marks.flat[work.clues[number, : mind["clue_size"]]] = LIKELY
        elif is_lost and mind["sought"] != NONE:
            seen_at = work.seen_at[int(rules.agents["side"][number] == PREY)].reshape(marks.shape)
            is_unseen = seen_at < work.clock[0] + mind["swept_since"]
            marks[is_unseen & (rules.is_opaque == 0)] = UNSEARCHED
        return marks[rules.margin :, rules.margin :][: rules.height, : rules.width]

    def finish(self) -> None:
        """Let everybody follow their brains to the end."""
        while self._looks_ahead and not self.is_over:
            self.advance({})
        if not self.is_over:
            self._play_up_to(self.scenario.level.turns)

    @cached_property
    def _repeater(self) -> PackedScenario:
        """A copy of the packed game, in which `repeat` says who hesitates and chance does not."""
        packed, rules = copy(self._packed), self._packed.rules
        packed.rules = rules._replace(agents=rules.agents.copy())
        return packed

    def _has_intentions(self, agent: Agent) -> bool:
        """Whether an agent's choices leave more behind than its steps."""
        has_mind = self._packed.rules.agents["has_mind"][self._numbers[agent.name]]
        return agent.brain is Brain.LEARN and bool(has_mind)

    def _has_hesitated(self, game: Recording, name: str) -> bool:
        choice = name, self.turn
        is_unexplained = choice not in game.rules_applied and name not in game.deciders[self.turn]
        return game.orders.get(choice) == Order(Action.STAY) and is_unexplained

    def _prompt(self, turn: int, actions: Mapping[str, Action]) -> None:
        for name, action in actions.items():
            if action in self.scenario.agent(name).actions:
                self._work.script[turn, self._numbers[name]] = ACTIONS.index(action)

    def _play_up_to(self, last: int) -> None:
        self._accept(self._work_out(last))

    def _work_out(self, last: int) -> Record:
        """Fill the trace from the present turn up to another, and return the result there."""
        trace = self._trace._replace(poses=self._trace.poses[: last + 1], first=self.turn)
        return self._packed.fill(trace, self._work, self._games)

    def _accept(self, result: Record) -> None:
        """Move on to the end of the turns that were worked out."""
        self._result, self.outcome = result, outcome_of(result)
        self.turn = self.outcome.turns
        if self._looks_ahead and not self.is_over:
            self._minds_before = self._work.minds.copy()
            self._ahead = self._work_out(self.turn + 1)

    def _play_again(self, overruled: Mapping[str, Action]) -> Record:
        """Work the next turn out with every action given, then put back what the brains meant."""
        work = self._work
        chosen = work.status.copy()
        thought = work.minds, work.chance, work.clock, work.seen_at, work.clues
        saved = [array.copy() for array in thought]
        work.script[self.turn] = chosen["action"]
        self._prompt(self.turn, overruled)
        work.poses[:], work.status[:], work.minds[:] = self.poses, self.status, self._minds_before
        result = self._work_out(self.turn + 1)
        moved = work.minds.copy()
        for array, kept in zip(thought, saved, strict=True):
            array[:] = kept
        for field in _MOVES:
            work.minds[field] = moved[field]
        work.minds["wish"][moved["idle"] == 0] = STAY
        is_obeyed = np.array([name not in overruled for name in self._numbers])
        work.minds["run_direction"][~is_obeyed] = self._minds_before["run_direction"][~is_obeyed]
        for field in _INTENTIONS:
            work.status[field][is_obeyed] = chosen[field][is_obeyed]
        self._trace.status[self.turn + 1] = work.status
        self._trace.minds[self.turn + 1] = work.minds[: self._trace.minds.shape[1]]
        return result
