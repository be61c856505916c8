"""Copies a scenario's agents, with their rules, hints, plays and patrols, to another level."""

from collections import Counter
from dataclasses import replace
from itertools import groupby, takewhile
from typing import NamedTuple

from xolemas_core.coaching.copying_zones import with_zone_names_of, zones_to_bring
from xolemas_core.coaching.level_transfer import repictured
from xolemas_core.coaching.route_fitting import fit_play
from xolemas_core.game.playing_teams import play as play_game
from xolemas_core.model import (
    Action,
    Agent,
    Awareness,
    Cell,
    Conditions,
    DrawnPlay,
    Facing,
    FrozenMap,
    InputError,
    Picture,
    Pose,
    Recording,
    Route,
    Rule,
    Sap,
    Scenario,
    Team,
    limits,
)
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.level_change import LevelChange
from xolemas_core.model.route_geometry import relaid
from xolemas_core.model.rule import new_sap_id
from xolemas_core.model.sap_board_repair import settled_picture
from xolemas_core.model.unique_names import fresh_name
from xolemas_core.model.wording import counted, listed


class CopyResult(NamedTuple):
    """A scenario with copied agents, and what was lost or renamed on the way, in words."""

    scenario: Scenario
    losses: list[str]
    notes: list[str]


def with_agents_of(source: Scenario, target: Scenario) -> CopyResult:
    """Return the target's world, objectives and drills with the source's agents.

    An agent takes the start, the patrol and the coaching of its namesake. A play or a double whose
    name is taken gets another. Zones that the coaching needs come along, but items do not, since
    they would change the game.
    """
    source, notes = _with_free_double_names(source, target)
    source = with_zone_names_of(source, target.level)
    copy = _Copy(source, target)
    scenario, losses = copy.level, copy.losses
    losses += [
        f"the character {agent.name}"
        for agent in target.agents
        if agent.name not in source.level.agents_by_name
    ]
    saps = tuple(sap for sap in copy.hints() if sap not in scenario.coaching.saps)
    rules, merged = copy.rules()
    scenario = scenario.with_coaching(saps=scenario.coaching.saps + saps, rules=rules)
    notes += [
        f"{name} had rules here already. It keeps them beside the copied ones: check their order."
        for name in merged
    ]
    notes += [
        f"The patrol of {name} was stretched to this level: check its points."
        for name in copy.stretched_patrols
    ]
    notes += [
        f"The zone “{zone.name}” was stretched to this level: check where it lies."
        for zone in copy.zones
    ]
    if source.level.prey_wins and not scenario.level.prey_wins:
        notes.append("The prey have nothing to win on this level: give them a goal in Level mode.")
    for original in source.coaching.plays:
        try:
            play, saps = copy.play(original, scenario)
        except InputError as error:
            losses.append(f"the route “{original.name}”, because {error}")
            continue
        if any(
            (own.picture, own.routes) == (play.picture, play.routes)
            for own in scenario.coaching.plays
        ):
            continue
        if (
            name := _copy_name(play.name, [own.name for own in scenario.coaching.plays])
        ) != play.name:
            notes.append(f"There is a route “{play.name}” already, so the copy is called “{name}”.")
        scenario = scenario.with_play(
            replace(play, name=name), tuple(replace(sap, play=name) for sap in saps)
        )
    return CopyResult(scenario, losses, notes)


def _copy_name(name: str, taken: list[str]) -> str:
    return fresh_name(f"{name} (copy)", taken) if name in taken else name


def _with_free_double_names(source: Scenario, target: Scenario) -> tuple[Scenario, list[str]]:
    notes = []
    for double in dict.fromkeys(source.drivers.values()):
        if any(own.name == double.name and own != double for own in target.attachments.doubles):
            others = (
                own.name
                for own in (*source.attachments.doubles, *target.attachments.doubles)
                if replace(own, name=double.name) != double
            )
            name = _copy_name(double.name, list(others))
            source = source.with_double_renamed(double, name)
            notes.append(
                f"There is a double “{double.name}” already, so the copy is called “{name}”."
            )
    return source, notes


class _Copy:
    def __init__(self, source: Scenario, target: Scenario) -> None:
        self._source, self._target = source, target
        self.stretched_patrols: list[str] = []
        known = {place.name for place in target.level.places}
        cells = (
            (place, target.world.nearest_floor(self._scaled(place.cell)))
            for place in source.level.places
        )
        places = (
            *target.level.places,
            *(
                replace(place, cell=cell)
                for place, cell in cells
                if cell and place.name not in known
            ),
        )
        if len(places) > limits.PLACES:
            raise InputError(
                f"together they have {len(places)} places; the limit is {limits.PLACES}"
            )
        for double in source.drivers.values():
            target = target.with_double(double)
        self.zones = zones_to_bring(source, target.level)
        level = target.with_level(
            agents=tuple(map(self._recast, source.agents)),
            places=places,
            zones=(*target.level.zones, *self.zones),
        )
        starts = settled_picture(level, level.level.start)
        level = level.with_level(
            agents=tuple(replace(agent, start=starts.get(agent.name)) for agent in level.agents)
        )
        self.level, self.losses = LevelChange(target, level).scenario()

    def _recast(self, agent: Agent) -> Agent:
        if namesake := self._target.level.agents_by_name.get(agent.name):
            patrol = namesake.patrol or self._patrol(agent)
            return replace(agent, id=namesake.id, start=namesake.start, patrol=patrol)
        start = agent.start and Pose(*self._scaled(agent.start[:2]), agent.start.facing)
        return replace(agent, start=start, patrol=self._patrol(agent))

    def _patrol(self, agent: Agent) -> tuple[Cell, ...]:
        """Each point goes to the nearest cell where the body fits."""
        if not agent.patrol:
            return ()
        walker = self._target.with_level(agents=(replace(agent, start=None),))
        floor = AgentWalkMap(walker, agent.name, Facing.N)
        cells = filter(None, (floor.nearest(self._scaled(cell)) for cell in agent.patrol))
        if self._source.world != self._target.world:
            self.stretched_patrols.append(agent.name)
        return tuple(cell for cell, _ in groupby(cells))

    def _scaled(self, cell: Cell) -> Cell:
        old, new = self._source.world, self._target.world
        return cell[0] * new.width // old.width, cell[1] * new.height // old.height

    def _picture(self, picture: Picture) -> Picture:
        scaled = Picture(
            (name, Pose(*self._scaled(pose[:2]), pose.facing)) for name, pose in picture.items()
        )
        scaled |= {
            agent.name: agent.start for agent in self.level.agents if agent.is_fixed and agent.start
        }
        return scaled | settled_picture(self.level, scaled)

    def hints(self) -> tuple[Sap, ...]:
        """Move the hints that are no part of a play, without those that this level cannot have."""
        kept, lost = list[Sap](), Counter[str]()
        for sap in self._source.coaching.saps:
            if not sap.play and self.level.level.allows(sap):
                kept.append(sap)
            elif not sap.play:
                lost[sap.agent] += 1
        self.losses += [f"{counted(count, 'hint')} of {name}" for name, count in lost.items()]
        return self.saps(kept)

    def saps(self, saps: list[Sap]) -> tuple[Sap, ...]:
        """Move SAPs to the new level.

        Senses stay the same where there are only senses. Other pictures are stretched to the new
        board.
        """
        moved: list[Sap] = []
        for agent in self._source.agents:
            if own := [sap.copy() for sap in saps if sap.agent == agent.name]:
                stretched = [replace(sap, picture=self._picture(sap.picture)) for sap in own]
                moved += (
                    repictured(self._source, self.level, own) if agent.is_tactical else stretched
                )
        return tuple(moved)

    def rules(self) -> tuple[tuple[Rule, ...], list[str]]:
        """Return the rules of both scenarios, and the agents that now have some of each.

        The copies come after an agent's own, but before one that always holds.
        """
        rules, merged = list[Rule](), list[str]()
        for agent in self.level.agents:
            own = self.level.coaching.rules_of(agent.name)
            known = {(rule.when, rule.orders) for rule in own}
            given = self._source.coaching.rules_of(agent.name)
            fitted = [self._obeyable(agent, rule) for rule in given]
            new = [rule for rule in fitted if (rule.when, rule.orders) not in known]
            copies = [self._rule(rule) for rule in new if self.level.level.allows_rule(rule)]
            del copies[limits.RULES - len(own) :]
            if lost := len(new) - len(copies):
                self.losses.append(f"{counted(lost, 'rule')} of {agent.name}")
            first = tuple(takewhile(lambda rule: rule.when != Conditions(), own))
            rules += (*first, *copies, *own[len(first) :])
            merged += [agent.name] * bool(own and copies)
        return tuple(rules), merged

    def _obeyable(self, agent: Agent, rule: Rule) -> Rule:
        """Return a rule without the choices that this level has no target for."""
        level = self.level.level
        actions = tuple(order.action for order in rule.orders if level.can_obey(agent, order))
        if len(actions) == len(rule.actions):
            return rule
        if actions and level.allows_rule(rule.with_actions(actions)):
            gone = listed([action for action in rule.actions if action not in actions])
            self.losses.append(f"the choice to {gone} in a rule of {agent.name}")
        return rule.with_actions(actions) if actions else rule

    def _rule(self, rule: Rule) -> Rule:
        """Its picture is moved as a hint's is."""
        if not self.level.level.can_be_aware(self.level.agent(rule.agent), rule.awareness):
            rule = replace(rule, awareness=Awareness())
        if rule.picture:
            (moved,) = self.saps(
                [Sap(rule.agent, rule.picture, Action.STAY, awareness=rule.awareness)]
            )
            rule = replace(rule, picture=moved.picture)
        return replace(rule, id=new_sap_id())

    def play(self, play: DrawnPlay, scenario: Scenario) -> tuple[DrawnPlay, tuple[Sap, ...]]:
        """Move a play to the new level, and return it with its SAPs.

        A play of tactics keeps them, and its routes show where they lead. Other routes are laid
        round the walls.
        """
        if not all(self._source.agent(name).is_tactical for name in play.routes):
            play = relaid(scenario, replace(play, picture=self._picture(play.picture)))
            # The play of that name here, if there is one, stays; so its SAPs must count.
            return play, fit_play(
                scenario,
                replace(
                    play, name=fresh_name(play.name, (own.name for own in scenario.coaching.plays))
                ),
            )
        own = [
            *play.saps_while_off,
            *(sap for sap in self._source.coaching.saps if sap.play == play.name),
        ]
        if not all(map(scenario.level.allows, own)):
            raise InputError("it needs an item, a zone or a signal that this level lacks")
        saps = self.saps(own)
        (board,) = self.saps([Sap(next(iter(play.routes)), play.picture, Action.STAY)])
        if misfit := scenario.level.misfit(board.picture):
            raise InputError("{} {}".format(*misfit))
        game = play_game(scenario.without_hesitation, Team(saps), start=board.picture)
        routes = {name: _walked(game, name)[: len(route)] for name, route in play.routes.items()}
        return replace(play, picture=board.picture, routes=FrozenMap(routes)), saps


def _walked(game: Recording, name: str) -> Route:
    """The steps that it really took, or one pause."""
    moves = (
        turn
        for turn in range(game.turns)
        if game.picture(turn + 1)[name][:2] != game.picture(turn)[name][:2]
    )
    return tuple(game.actions[game.latest_choice(name, turn)][name] for turn in moves) or (
        Action.STAY,
    )
