"""What the designer has taught: rules, other SAPs, plays and drills."""

from dataclasses import dataclass, replace

from xolemas_core.model.plays import DrawnPlay, Drill
from xolemas_core.model.pose import Picture
from xolemas_core.model.rule import Rule
from xolemas_core.model.sap import Sap, Team


@dataclass(frozen=True)
class Coaching:
    """The part of a scenario that may change while a learning run goes on."""

    saps: tuple[Sap, ...] = ()
    """The hints: all coached SAPs but the rules, those of the plays that are on included."""
    plays: tuple[DrawnPlay, ...] = ()
    drills: tuple[Drill, ...] = ()
    rules: tuple[Rule, ...] = ()
    """They hold for every team that is played on the scenario."""
    ways_to_win: tuple[Drill, ...] = ()
    """Tricks that the designer leaves open for the player. Learning takes no notice of them."""

    def rules_of(self, agent: str) -> tuple[Rule, ...]:
        """Return one agent's rules, in the order in which it tries them."""
        return tuple(rule for rule in self.rules if rule.agent == agent)

    @property
    def team(self) -> Team:
        """The team that has this coaching and has learned nothing."""
        return Team(self.saps)

    @property
    def active_plays(self) -> tuple[DrawnPlay, ...]:
        """The plays that are on."""
        return tuple(play for play in self.plays if play.is_on)

    @property
    def drill_starts(self) -> list[Picture]:
        """The board on which each drill starts."""
        return [drill.picture for drill in self.drills]

    @property
    def learner_input(self) -> tuple[object, ...]:
        """What a learner sees of the coaching. While it is equal, a run needs no recoaching."""
        routes = [(play.picture, play.routes) for play in self.active_plays]
        return self.rules, self.saps, self.drills, routes

    def with_play(self, play: DrawnPlay, saps: tuple[Sap, ...]) -> "Coaching":
        """Add a play, or replace the one of that name. Its SAPs come first, where they win ties."""
        plays = {other.name: other for other in self.plays}
        plays[play.name] = replace(play, saps_while_off=() if play.is_on else saps)
        others = tuple(sap for sap in self.saps if sap.play != play.name)
        return replace(
            self, plays=tuple(plays.values()), saps=saps + others if play.is_on else others
        )
