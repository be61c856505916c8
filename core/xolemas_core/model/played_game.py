"""A game in which a person took part."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from xolemas_core.model.action import Action
from xolemas_core.model.pose import Picture
from xolemas_core.model.recording import Recording

YOU = "You"


@dataclass(frozen=True)
class PlayedGame:
    """A recorded game, and which of its moves a person chose."""

    name: str
    game: Recording = field(hash=False, repr=False)
    agent: str
    """The one that was played."""
    turns: tuple[int, ...]
    """Those on which the person chose for it, and not its own brain."""
    player: str = YOU

    @classmethod
    def of(cls, name: str, game: Recording, agent: str, player: str = YOU) -> "PlayedGame":
        """Return a played game in which all the agent's choices count as the player's."""
        return cls(
            name,
            game,
            agent,
            tuple(turn for turn, made in enumerate(game.actions) if agent in made),
            player,
        )

    @property
    def double_name(self) -> str:
        """The name of the double that its moves go into."""
        return f"{self.player} as {self.agent}"

    @property
    def moves(self) -> list[tuple[Picture, Action]]:
        """The boards on which the player chose, each with the action."""
        return [(self.game.trace[turn], self.game.actions[turn][self.agent]) for turn in self.turns]

    def with_stretch(self, first: int, game: Recording) -> "PlayedGame":
        """Return a copy for a stretch of its game, which begins after `first` turns."""
        return replace(
            self,
            game=game,
            turns=tuple(t - first for t in self.turns if 0 <= t - first < game.turns),
        )

    def renamed(self, names: Mapping[str, str]) -> "PlayedGame":
        """Return a copy with other names for some agents."""
        return replace(self, game=self.game.renamed(names), agent=names.get(self.agent, self.agent))
