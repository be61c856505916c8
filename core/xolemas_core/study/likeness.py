"""How alike people, doubles, teams and scripted brains play."""

from collections.abc import Sequence
from typing import NamedTuple

from xolemas_core.capture.fingerprints import fingerprint, map_of, similarities
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Brain, Double, PlayedGame, Scenario, Team
from xolemas_core.model.compared_player import ComparedPlayer
from xolemas_core.study.unseen_starts import unseen_starts


class StyleSimilarity(NamedTuple):
    """The fingerprints of some players, how alike they are, and a map of them."""

    players: Sequence[ComparedPlayer]
    prints: list[Array]
    """float[action, next action], for each."""
    similar: Array
    """float[one, other], from 0 to 1."""
    points: Array
    """float[one, 2]: its place on a map."""

    def nearest(self, index: int) -> int | None:
        """Return the index of the other player that is most like one, if there is any."""
        return max(
            (n for n in range(len(self.players)) if n != index),
            key=self.similar[index].__getitem__,
            default=None,
        )


def played_games_of(
    scenario: Scenario, team: Team, name: str, player: ComparedPlayer, games: int, seed: int
) -> list[PlayedGame]:
    """Return a person's own games, or so many new ones in which a player drives an agent.

    `team` plays the others.
    """
    agent, mind = scenario.agent(name), player.mind
    if isinstance(mind, tuple):
        return list(mind)
    if isinstance(mind, Team):
        scenario, team = scenario.with_brain([agent], Brain.LEARN), mind
    else:
        scenario = (
            scenario.driven(name, mind)
            if isinstance(mind, Double)
            else scenario.with_brain([agent], mind)
        )
    packed = PackedScenario(scenario, team)
    starts = unseen_starts(scenario, stream(seed, StreamPurpose.PLAY), games)
    played_games = []
    for game in range(games):
        played_games.append(
            PlayedGame.of(
                player.name, packed.record(starts.part(slice(game, game + 1))), name, player.name
            )
        )
    return played_games


def liken(
    scenario: Scenario,
    team: Team,
    name: str,
    players: Sequence[ComparedPlayer],
    games: int,
    seed: int,
) -> StyleSimilarity:
    """Compare how some players drive one agent."""
    prints = [
        fingerprint(played_games_of(scenario, team, name, player, games, seed))
        for player in players
    ]
    return StyleSimilarity(players, prints, similar := similarities(prints), map_of(similar))
