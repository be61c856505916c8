"""Plays the difficulty dial's games with a team as it might become, and judges the outcome."""

from dataclasses import replace
from typing import NamedTuple

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.result_reading import hunters_won
from xolemas_core.kernels.arrays import Array, GameBatch
from xolemas_core.model import FrozenMap, Level, Sap, Scenario, Team
from xolemas_core.model.difficulty import Aim
from xolemas_core.model.stakes import Stakes, has_long_games
from xolemas_core.study.dial_games import DialGames
from xolemas_core.study.held_games import are_held

TOLERANCE = 0.02
"""A rate that is this near to the one wanted is left as it is."""

_STANDING_GAMES, _PACING_GAMES = 400, 160
_STANDING, _PACING = 0.99, 0.85
"""The shares of these tricks that a team which never fell for them must still catch."""


class Effort(NamedTuple):
    """How many flaws are tried, and on how many games."""

    broods: tuple[int, ...]
    """The flaws that are made up at first, and then those that vary the best so far."""
    games: int
    """The most that a team is tried on."""
    unseen_games: int
    described_games: int

    @classmethod
    def on(cls, level: Level) -> "Effort":
        """Return the effort that a level's games can afford."""
        if has_long_games(level):
            return cls((16, 8), 1200, 1000, 40)
        if level.has_expensive_turns:
            return cls((36, 18, 18), 1200, 2000, 60)
        return cls((48, 24), 2400, 2000, 100)


class Weakening(NamedTuple):
    """What is done to a team: the SAPs of its flaws, and the turns in a thousand to let go by."""

    flaws: tuple[Sap, ...] = ()
    permille: int = 0


class DialTrials:
    """Tries one team with flaws and hesitation, always on the same games.

    Its rates are of the games that go the hunters' way, so that flaws lower them.
    """

    def __init__(
        self,
        scenario: Scenario,
        team: Team,
        aim: Aim,
        wanted: float,
        seed: int,
        runner: BatchRunner,
    ) -> None:
        self.scenario, self.flawless, self._runner = scenario, team, runner
        self.wanted = wanted if aim is Aim.CATCHES else 1 - wanted
        self.stakes = Stakes(aim is Aim.PLAYER_WINS and bool(scenario.level.prey_wins))
        self.has_tactics = any(hunter.tactics for hunter in scenario.level.learning_hunters)
        self.effort, packed = Effort.on(scenario.level), self.packed()
        state, count = stream(seed, StreamPurpose.FLAWS), self.effort.games
        self.games = DialGames.drawn(packed, state, count, _STANDING_GAMES, _PACING_GAMES)
        self._rates: dict[tuple[tuple[Sap, ...], int, int | None], float] = {}
        # Against a trick that works now and then anyway, the misses may double.
        self.least_standing, self.least_pacing = (
            min(least, 2 * caught_share(packed, games) - 1)
            for least, games in ((_STANDING, self.games.standing), (_PACING, self.games.pacing))
        )

    def team(self, flaws: tuple[Sap, ...] = (), permille: int = 0) -> Team:
        """Return the team with flaws, and letting so many more turns in a thousand go by."""
        team = self.flawless
        team = team.under(tuple(sap for sap in team.saps if sap.coached) + flaws)
        shares = {
            one.name: round(1 - (1 - one.hesitate) * (1 - permille / 1000), 4)
            for one in self.scenario.level.learning_hunters
        }
        return replace(team, hesitate=FrozenMap(shares)) if permille else team

    def packed(
        self, flaws: tuple[Sap, ...] = (), permille: int = 0, room: int = 0
    ) -> PackedScenario:
        """Return that team ready to play, with room for so many more SAPs an agent."""
        return PackedScenario(self.scenario, self.team(flaws, permille), room, self._runner)

    def rates(self, results: Array) -> Array:
        """Return the rate of RESULT[game], or the rates of RESULT[team, game]."""
        rates: Array = are_held(self.stakes, results).mean(axis=-1)
        return rates

    def rate(self, flaws: tuple[Sap, ...], permille: int, games: int | None = None) -> float:
        """Return the rate of such a team in so many of the ordinary games, or in all."""
        if (key := (flaws, permille, games)) not in self._rates:
            results = self.packed(flaws, permille).results(self.games.ordinary.part(slice(games)))
            self._rates[key] = float(self.rates(results))
        return self._rates[key]

    def withstands_tricks(self, flaws: tuple[Sap, ...], permille: int) -> bool:
        """Return whether such a team catches a prey that stands, or paces, often enough."""
        packed = self.packed(flaws, permille)
        return (
            caught_share(packed, self.games.standing) >= self.least_standing
            and caught_share(packed, self.games.pacing) >= self.least_pacing
        )


def caught_share(packed: PackedScenario, games: GameBatch) -> float:
    """Return the share of some games that a team wins. Of none, it loses none."""
    return float(hunters_won(packed.results(games)).mean()) if len(games.seeds) else 1.0
