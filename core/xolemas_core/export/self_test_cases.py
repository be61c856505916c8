"""What the engine does, as the calls that a self-test makes and the answers that it must get.

A call is a list: a word, then its arguments and its answer. Agents are given by their numbers, and
a board as number, x, y and facing for each agent on it.

| Call | What a self-test does |
|---|---|
| `game`, a board | Begins a `Game` |
| `step`, pairs of an agent and an action | Plays a turn |
| `shows`, turn, is over, winner, a board | Compares the game with these |
| `items`, x, y and kind of each | Compares the items that are left in the game with these |
| `taken`, how many | Compares the items that the game has lost with that |
| `noticed`, how many | Compares the items that the brain takes to be gone with that |
| `mind`, agent, mood, heading, rule | Compares what the game says of an agent with these |
| `sees`, agent, x, y, answer | Asks the game whether a cell is in view |
| `can`, agent, action, answer | Asks the game whether a move is possible |
| `board`, a board | Keeps it for `tick` and `move` |
| `reset`, `tick`, `move`, `wall`, `take`, `pixel`, `duration` | Makes that call of a `Brain` |
"""

import random
from bisect import bisect_right
from collections.abc import Collection, Mapping

import numpy as np

from xolemas_core.export.runtime_data import Data
from xolemas_core.game.allocation import new_trace
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.recorder import to_recording
from xolemas_core.game.result_reading import outcome_of
from xolemas_core.game.team_packing import pack_picture, unpack_picture
from xolemas_core.kernels.arrays import Array, GameBatch, Trace
from xolemas_core.kernels.codes import ACTIONS, NONE
from xolemas_core.kernels.decide.sight import list_visible
from xolemas_core.kernels.random_numbers import draw
from xolemas_core.model import (
    SCRIPTED,
    Action,
    Agent,
    Facing,
    ImportSource,
    Level,
    Picture,
    Pose,
    Recording,
    Role,
    Scenario,
    Team,
)
from xolemas_core.model.pickups import pickups
from xolemas_core.model.stakes import leading_prey

Call = list[object]

_LONGEST_RUN_OF_BOARDS = 40
_LONGEST_GAME = 2000
"""In turns. A longer game is replayed only so far, which keeps the export small."""
_TRIES = 40
_CELLS_OF_A_VIEW = 12
_NEAR = 12
"""In cells. Scattered starts keep together, where decisions are hard and paths are soon found."""
_WINNERS = {Role.HUNTER: "hunters", Role.PREY: "prey", None: ""}


def game_calls(
    scenario: Scenario, game: Recording, told: Mapping[tuple[int, str], Action]
) -> list[Call]:
    """Return the calls that replay a game. `told` has the actions given, by turn and agent."""
    numbers = {agent.name: number for number, agent in enumerate(scenario.agents)}
    calls: list[Call] = [["game", *_flattened(game.trace[0], numbers)]]
    taken = pickups(scenario.level, game)
    turns_of_taking = [pickup.turn for pickup in taken]
    for turn, chosen in enumerate(game.actions):
        given = [(numbers[name], told[turn, name].value) for name in chosen if (turn, name) in told]
        winner = game.outcome.winner if turn + 1 == game.turns else None
        is_over = winner is not None or turn + 1 == scenario.level.turns
        board = _flattened(game.trace[turn + 1], numbers)
        calls.append(["step", *(value for pair in given for value in pair)])
        calls.append(["shows", turn + 1, is_over, _WINNERS[winner], *board])
        if turn + 1 in turns_of_taking:
            calls.append(["taken", bisect_right(turns_of_taking, turn + 1)])
        calls += _mind_calls(scenario, game, turn, numbers)
    return calls + _item_calls(scenario.level, {pickup.item for pickup in taken})


def _item_calls(level: Level, taken: Collection[int]) -> list[Call]:
    left = (item for number, item in enumerate(level.all_items) if number not in taken)
    values = [value for cell, group in left for value in (*cell, group.kind)]
    return [["items", *values]] if level.all_items else []


def _mind_calls(
    scenario: Scenario, game: Recording, turn: int, numbers: Mapping[str, int]
) -> list[Call]:
    """Ask after one of the agents that chose in a turn, which keeps the export small."""
    names = [name for name in game.actions[turn] if name in game.beliefs]
    if not names or turn + 1 == game.turns:
        return []
    name = names[turn % len(names)]
    before, after = game.beliefs[name][turn : turn + 2]
    mood = scenario.agent(name).mood_named(before.awareness.mood)
    rule = game.rules_applied.get((name, turn), NONE) + 1
    return [["mind", numbers[name], mood, after.heading.value, rule]]


def _duration_call(number: int, agent: Agent, action: Action, turns: int) -> Call:
    return ["duration", number, action.value, (40_000 * turns + agent.speed) // (4 * agent.speed)]


def _flattened(board: Picture, numbers: Mapping[str, int]) -> list[int]:
    return [int(value) for name, pose in board.items() for value in (numbers[name], *pose)]


class SelfTestRecorder:
    """Plays games in the engine, and collects the calls that check a runtime against them.

    A runtime must take the same random numbers as the engine, in the same order.
    """

    def __init__(
        self, scenario: Scenario, team: Team, seed: int, players: Collection[str] = ()
    ) -> None:
        """`players` are the agents that the game moves, whose brains a runtime is never asked."""
        self._scenario = scenario = scenario.played_by(team)
        turns = max(scenario.level.turns, _LONGEST_RUN_OF_BOARDS + 1)
        self._packed = PackedScenario(scenario.with_level(turns=turns), team)
        self._players = players
        self._random = random.Random(seed)
        self.calls: list[Call] = []
        self.draws: list[int] = []
        self.boards = 0

    @property
    def record(self) -> Data:
        """The content of a self-test's data file."""
        return {"calls": self.calls, "draws": self.draws}

    def add_games(self, turns: int) -> None:
        """Add whole games until they have so many turns.

        The first has the usual start. In the others, a prey is now and then told what to do.
        """
        steered = [leading_prey(self._scenario.level)[0].name]
        played = self.add_game(self._usual_start()).turns
        while played < turns:
            played += self.add_game(self.scattered_start(), steered).turns

    def add_game(self, start: Picture, steered: Collection[str] = ()) -> Recording:
        """Add a whole game, in which some agents are now and then told what to do."""
        scenario, games = self._scenario, self._game_from(start)
        turns = min(scenario.level.turns, _LONGEST_GAME)
        trace = new_trace(self._packed.rules, turns + 1, is_whole=True)
        script = self._random_script(turns, [*self._players, *steered])
        result = self._packed.fill(trace, self._packed.workspaces[0]._replace(script=script), games)
        game = to_recording(self._packed.scenario, trace, result)
        told = {
            (turn, name): action
            for turn, chosen in enumerate(game.actions)
            for name, action in chosen.items()
            if name in self._players
        }
        # A runtime must itself overrule these where an agent bolts or does not reverse.
        for turn, number in np.argwhere(script != NONE).tolist():
            told[turn, scenario.agents[number].name] = ACTIONS[script[turn, number]]
        begin, *rest = game_calls(scenario, game, told)
        self.calls += [begin, *self._view_calls(start), *rest]
        self._note_draws(games)
        return game

    def add_boards(self, boards: int) -> None:
        """Add runs of single decisions until there are so many boards."""
        while self.boards < boards:
            start = self.scattered_start() if self.boards else self._usual_start()
            self.add_run(start, min(_LONGEST_RUN_OF_BOARDS, boards - self.boards))

    def add_run(self, start: Picture, turns: int, absent: Collection[str] = ()) -> None:
        """Add the decisions of some turns, each asked for on the engine's board."""
        packed, games = self._packed, self._game_from(start)
        # Setting the game up without a turn lets agents be taken off before it goes on.
        packed.fill(new_trace(packed.rules, 1, is_whole=True), packed.workspaces[0], games)
        is_free = [agent.name not in absent for agent in self._scenario.agents]
        packed.workspaces[0].status["is_free"] = is_free
        trace = new_trace(packed.rules, turns + 2, is_whole=True)
        work = packed.workspaces[0]._replace(script=self._even_script(turns + 2))
        self.calls.append(["reset"])
        for turn in range(1, turns + 1):
            part = trace._replace(poses=trace.poses[: turn + 2], first=turn)
            outcome = outcome_of(packed.fill(part, work, games))
            self._note_decisions(trace, turn)
            if outcome.is_decided or self._has_hidden_delay(trace, turn):
                break
        self._note_draws(games)

    def add_measures(self) -> None:
        """Add what the level's grid and the agents' speeds come to."""
        source = self._scenario.attachments.source or ImportSource("")
        (width, height), (left, top) = source.tile, source.own_origin
        for x, y in ((0, 0), (-1, 2), (5, -3)):
            for inset in (0, width - 1):
                self.calls.append(["pixel", left + x * width + inset, top + y * height, x, y])
        for number, agent in enumerate(self._scenario.agents):
            action = agent.actions[-1]
            self.calls.append(_duration_call(number, agent, action, agent.duration(action)))

    def scattered_start(self) -> Picture:
        """Return a start on which all that are not fixed stand elsewhere, if they fit."""
        scenario, picture, pick = self._scenario, self._usual_start(), self._random.randint
        movers = [agent.name for agent in scenario.agents if not agent.is_obstacle]
        x, y, _ = picture[self._random.choice(movers)]
        for agent in (agent for agent in scenario.agents if not agent.is_fixed):
            for _ in range(_TRIES):
                facing = Facing(pick(0, 3)) if agent.can_turn else picture[agent.name].facing
                cell = scenario.world.wrap(x + pick(-_NEAR, _NEAR), y + pick(-_NEAR, _NEAR))
                if not scenario.level.obstruction(agent.name, Pose(*cell, facing), picture):
                    picture |= {agent.name: Pose(*cell, facing)}
                    break
        return picture

    def _view_calls(self, start: Picture) -> list[Call]:
        """Ask for some cells round one of the agents with limited sight."""
        agents, rules = self._scenario.agents, self._packed.rules
        sighted = [number for number, agent in enumerate(agents) if agent.sight]
        if not sighted:
            return []
        number = self._random.choice(sighted)
        poses = pack_picture(self._scenario, start)[number:]
        is_visible = np.zeros((rules.height, rules.width), bool)
        list_visible(rules, number, 1 + 2 * int(poses[0]["facing"]), poses, is_visible)
        calls: list[Call] = []
        for _ in range(_CELLS_OF_A_VIEW):
            x = (int(poses[0]["x"]) + self._random.randint(-3, 3)) % rules.width
            y = (int(poses[0]["y"]) + self._random.randint(-3, 3)) % rules.height
            calls.append(["sees", number, x, y, bool(is_visible[y, x])])
        return calls

    def _usual_start(self) -> Picture:
        games = self._packed.games(self._random.getrandbits(63), 1)
        return unpack_picture(self._scenario, games.starts[0])

    def _game_from(self, start: Picture) -> GameBatch:
        games = self._packed.games(self._random.getrandbits(63), 1)
        games.starts[0] = pack_picture(self._packed.scenario, start)
        return games

    def _even_script(self, turns: int) -> Array:
        """Return actions for those whom the game moves, which all take as long as staying."""
        script = self._random_script(turns, self._players)
        for number, agent in enumerate(self._scenario.agents):
            # A board does not show for how long somebody whom the game moves is busy.
            even = [
                one for one in agent.actions if agent.duration(one) == agent.duration(Action.STAY)
            ]
            if agent.name in self._players and len(even) < len(agent.actions):
                script[:, number] = self._random.choices([*map(ACTIONS.index, even)], k=len(script))
        return script

    def _has_hidden_delay(self, trace: Trace, turn: int) -> bool:
        """Whether one whom the game moves has begun what does not take as long as staying."""
        return any(
            self._turns_taken(trace, turn, number) != agent.duration(Action.STAY)
            for number, agent in enumerate(self._scenario.agents)
            if agent.name in self._players and not trace.status["wait"][turn, number]
        )

    def _turns_taken(self, trace: Trace, turn: int, number: int) -> int:
        """How long the action that an agent chose in a turn takes at full speed."""
        world, action = self._scenario.world, ACTIONS[trace.status["action"][turn + 1, number]]
        (x, y, _), (dx, dy) = trace.poses[turn, number].tolist(), action.step
        slowness = world.slowness(*world.wrap(x + dx, y + dy)) if dx or dy else 1
        return self._scenario.agents[number].duration(action) * slowness

    def _random_script(self, turns: int, names: Collection[str]) -> Array:
        """Return actions that overrule some agents' brains in one turn of three.

        A player is overruled in every turn, unless its brain leaves no trace in the game.
        """
        script = np.full((turns, len(self._scenario.agents)), NONE, np.int8)
        for number, agent in enumerate(self._scenario.agents):
            if agent.name in names:
                choices = [*map(ACTIONS.index, agent.actions)]
                is_plain = agent.brain in SCRIPTED and not agent.acts_by_chance
                if is_plain or agent.name not in self._players:
                    choices += [NONE] * 2 * len(agent.actions)
                script[:, number] = self._random.choices(choices, k=turns)
        return script

    def _note_decisions(self, trace: Trace, turn: int) -> None:
        status, chosen = trace.status[turn], trace.status["action"][turn + 1]
        board: Call = ["board"]
        moves: list[Call] = []
        for number, agent in enumerate(self._scenario.agents):
            if status["is_free"][number]:
                board += [number, *trace.poses[turn, number].tolist()]
                is_asked = not (agent.name in self._players or agent.is_obstacle)
                if is_asked and not status["wait"][number]:
                    action, turns = ACTIONS[chosen[number]], self._turns_taken(trace, turn, number)
                    moves.append(["move", number, action.value])
                    if turns != agent.duration(action):
                        moves.append(_duration_call(number, agent, action, turns))
        told, noticed = self._taking_calls(trace, turn)
        self.calls += [*told, board, ["tick"], *noticed, *moves]
        self.boards += 1

    def _taking_calls(self, trace: Trace, turn: int) -> tuple[list[Call], list[Call]]:
        """Return the calls before and after a tick that are about the items just taken.

        A `Brain` is told of them only if a prey has left the board, which then cannot show it.
        """
        taken_at, items = self._packed.workspaces[0].taken_at, self._scenario.level.all_items
        cells = [items[number].cell for number in np.flatnonzero(taken_at == turn)]
        if not cells:
            return [], []
        before, after = trace.status["is_free"][turn - 1 : turn + 1].sum(axis=1)
        told: list[Call] = [["take", *cell] for cell in cells if after < before]
        return told, [["noticed", int((taken_at <= turn).sum())]]

    def _note_draws(self, games: GameBatch) -> None:
        """Note the random numbers that the last game took, in units of 2**-53."""
        state, last = np.array([games.seeds[0]]), self._packed.workspaces[0].chance[0]
        with np.errstate(over="ignore"):
            while state[0] != last:
                self.draws.append(int(draw.py_func(state)) >> 11)  # type: ignore[attr-defined]
