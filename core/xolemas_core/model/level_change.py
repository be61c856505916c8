"""How coaching, plays, drills and teams follow a change of the level."""

from dataclasses import replace
from typing import TypeVar

from xolemas_core.model.action import Action
from xolemas_core.model.agent import Agent, Role
from xolemas_core.model.agent_walk_map import set_down
from xolemas_core.model.catalogue import Tactic
from xolemas_core.model.coaching import Coaching
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.level import Goal
from xolemas_core.model.level_checks import check_level
from xolemas_core.model.objectives import ALL, PreyObjective
from xolemas_core.model.orders import Awareness, Contact
from xolemas_core.model.plays import DrawnPlay, Drill
from xolemas_core.model.pose import Picture, Pose
from xolemas_core.model.rule import Rule
from xolemas_core.model.rule_from_picture import with_musts_as_rules
from xolemas_core.model.sap import Sap, Team
from xolemas_core.model.sap_board_repair import settled_picture
from xolemas_core.model.scenario import Scenario
from xolemas_core.model.unique_names import fresh_name
from xolemas_core.model.wording import counted

T = TypeVar("T")


class LevelChange:
    """Carries coaching and teams from an old level to a new one.

    Agents are matched by their ids. What cannot follow comes back as None.
    """

    def __init__(self, old: Scenario, new: Scenario) -> None:
        self._old, self._new = old, new
        names = {agent.id: agent.name for agent in new.agents}
        self.names = {agent.name: names[agent.id] for agent in old.agents if agent.id in names}
        """The new name of each agent that is still there."""
        sharing = {agent.id for agent in new.agents if agent.like}
        self._joined = {a.name for a in old.agents if a.id in sharing and not a.like}
        """Those that give up what they have learned for the playbook of another."""
        places = {place.id: place.name for place in new.level.places}
        self._places = {
            place.name: places[place.id] for place in old.level.places if place.id in places
        }
        self._zones = _new_names(*({z.id: z.name for z in one.level.zones} for one in (old, new)))
        self._kinds = _new_names(*({g.id: g.kind for g in one.level.items} for one in (old, new)))
        signals = {group.id: group.signal for group in new.level.items if group.signal}
        self._signals = {
            group.signal: signals[group.id]
            for group in old.level.items
            if group.id in signals and group.signal not in ("", *new.level.signals)
        }
        stood = {self.names.get(agent.name): agent.start for agent in old.agents if agent.is_fixed}
        self._moved = {
            a.name: a.start
            for a in new.agents
            if a.is_fixed and a.start and stood.get(a.name) != a.start
        }

    def scenario(self) -> tuple[Scenario, list[str]]:
        """Return the new level with the old one's coaching, and in words what is lost."""
        old, new = self._old, self._new
        new = new.with_level(agents=tuple(self._carried(agent) for agent in new.agents))
        new, goal_losses = self._with_goals_carried(new)
        self._new = new
        check_level(new)
        rules = [(rule, self.rule(rule)) for rule in old.coaching.rules]
        plays = {play.name: self._play(play) for play in old.coaching.plays}
        drills = {drill.name: self._drill(drill) for drill in old.coaching.drills}
        ways = {way.name: self._drill(way) for way in old.coaching.ways_to_win}
        saps = [
            (sap, self.sap(sap)) for sap in old.coaching.saps if not sap.play or plays[sap.play]
        ]
        losses = goal_losses + [
            f"{counted(count, 'hint')} of {agent.name}"
            for agent in old.agents
            if (count := sum(sap.agent == agent.name and not kept for sap, kept in saps))
        ]
        losses += [
            f"{counted(count, 'rule')} of {agent.name}"
            for agent in old.agents
            if (count := sum(rule.agent == agent.name and not kept for rule, kept in rules))
        ]
        losses += [f"the route “{name}”" for name, play in plays.items() if not play]
        losses += [f"the drill “{name}”" for name, drill in drills.items() if not drill]
        losses += [f"the way to win “{name}”" for name, way in ways.items() if not way]
        losses += [
            loss
            for name, team in old.attachments.teams.items()
            for loss in self.team_losses(name, team)
        ]
        coaching = Coaching(
            saps=tuple(kept for _, kept in saps if kept),
            plays=tuple(play for play in plays.values() if play),
            drills=tuple(filter(None, drills.values())),
            ways_to_win=tuple(filter(None, ways.values())),
            rules=tuple(kept for _, kept in rules if kept),
        )
        teams = FrozenMap((name, self.team(team)) for name, team in old.attachments.teams.items())
        new = _with_history_renamed(new, self.names).with_attachments(
            teams=teams, appearances=self._by_new_name(new.attachments.appearances)
        )
        return with_musts_as_rules(replace(new, coaching=coaching)), losses

    def _carried(self, agent: Agent) -> Agent:
        """Let an agent's weights, and the one that it is like, follow what is renamed or gone."""
        is_there = agent.like in self._new.level.agents_by_name
        like = self.names.get(agent.like, agent.like if is_there else "")
        return replace(agent, weights=self._by_new_name(agent.weights), like=like)

    def _drill(self, drill: Drill) -> Drill | None:
        picture, trick = self._start(drill.picture), drill.trick
        if not (picture and trick):
            return drill._replace(picture=picture) if picture else None
        prey = self._new.level.agents_by_name.get(self.names.get(trick.agent, ""))
        if not prey or prey.role is not Role.PREY or {*trick.lead, *trick.lap} - {*prey.actions}:
            return None
        return Drill(drill.name, picture, trick._replace(agent=prey.name))

    def _with_goals_carried(self, new: Scenario) -> tuple[Scenario, list[str]]:
        """Let the pen and the prey's objective follow what is renamed, and drop what is gone."""
        old, level, losses = self._old.level, new.level, []
        if level.pen and level.pen == old.pen and old.pen not in level.zones_by_name:
            pen = self._zones.get(old.pen, "")
            level = replace(level, pen=pen, goal=level.goal if pen else Goal.KILL)
            losses += [] if pen else ["the goal of herding"]
        if not (objective := level.prey_wins):
            return replace(new, level=level), losses
        collect, reach = objective
        if old.prey_wins and reach == old.prey_wins.reach:
            reach = (self.names if old.escort else self._zones).get(reach, reach)
        if reach and reach not in level.reachable:
            reach, losses = "", [*losses, f"the prey's goal of reaching “{reach}”"]
        if collect and not level.all_items:
            collect, losses = 0, [*losses, "the prey's goal of collecting items"]
        if collect != ALL:
            collect = min(collect, len(level.all_items))
        kept = PreyObjective(collect, reach) if collect or reach else None
        return replace(new, level=replace(level, prey_wins=kept)), losses

    def team(self, team: Team) -> Team:
        """Return a team for the new level, without the SAPs that cannot follow."""
        weights = (
            (self.names[name], self._by_new_name(own))
            for name, own in team.weights.items()
            if name in self.names
        )
        hesitate = (
            (self.names[name], share) for name, share in team.hesitate.items() if name in self.names
        )
        rules = tuple(kept for rule in team.rules if (kept := self.rule(rule)))
        return Team(
            self._saps(team.saps),
            FrozenMap(weights),
            hesitate=FrozenMap(hesitate),
            rules=rules,
            learned_against=team.learned_against,
        )

    def team_losses(self, name: str, team: Team) -> list[str]:
        """Return in words what a team has learned that cannot follow."""
        count = sum(self._renamed(sap) is None for sap in team.learned)
        return [f"{counted(count, 'learned card')} of “{name}”"] if count else []

    def sap(self, sap: Sap) -> Sap | None:
        """Return a SAP for the new level, or None if it cannot follow."""
        if not (kept := self._renamed(sap)):
            return None
        new, picture = self._new, self.picture(sap.picture)
        # Senses make nothing of a piece in a wall.
        if new.agent(kept.agent).is_extended and any(
            new.level.obstruction(*piece, Picture()) for piece in picture.items()
        ):
            picture |= settled_picture(new, picture)
        return replace(kept, picture=picture)

    def rule(self, rule: Rule) -> Rule | None:
        """Return a rule for the new level with the actions that can follow, or None if none can."""
        if rule.agent not in self.names:
            return None
        level, agent = self._new.level, self._new.agent(self.names[rule.agent])
        awareness = self._awareness(rule.agent, rule.awareness)
        renamed = replace(
            rule,
            agent=agent.name,
            when=rule.when._replace(
                heard=self._heard(rule.when.heard),
                mood=self._mood(rule.agent, rule.when.mood),
                zone=self._zones.get(rule.when.zone, rule.when.zone),
                quarry_in=self._zones.get(rule.when.quarry_in, rule.when.quarry_in),
            ),
            place=self._places.get(rule.place, ""),
            target=self._target(rule.target, Tactic.HERD in rule.actions),
            become=self._mood(rule.agent, rule.become),
            picture=rule.picture and self.picture(rule.picture),
            awareness=awareness if level.can_be_aware(agent, awareness) else Awareness(),
        )
        actions = tuple(order.action for order in renamed.orders if level.can_obey(agent, order))
        renamed = renamed.with_actions(actions)
        return renamed if actions and level.allows_rule(renamed) else None

    def _renamed(self, sap: Sap) -> Sap | None:
        if sap.agent not in self.names or (sap.agent in self._joined and not sap.coached):
            return None
        renamed = replace(
            sap,
            agent=self.names[sap.agent],
            place=self._places.get(sap.place, ""),
            target=self._target(sap.target, sap.action is Tactic.HERD),
            become=self._mood(sap.agent, sap.become),
            awareness=self._awareness(sap.agent, sap.awareness),
        )
        return renamed if self._new.level.allows(renamed) else None

    def _target(self, target: str, is_zone: bool) -> str:
        old = self._old.level
        if target in old.agents_by_name and not is_zone:
            return self.names.get(target, "")
        if any(place.name == target for place in old.places) and not is_zone:
            return self._places.get(target, "")
        return (self._zones if target in old.zones_by_name else self._kinds).get(target, "")

    def _heard(self, signals: frozenset[str]) -> frozenset[str]:
        """An item's signal that has been renamed is still listened for."""
        return frozenset(self._signals.get(signal, signal) for signal in signals)

    def _mood(self, name: str, mood: str) -> str:
        """A mood whose place in the list is taken by a new name has been renamed."""
        old, new = self._old.agent(name).moods, self._new.agent(self.names[name]).moods
        if mood in new or mood not in old or len(old) != len(new):
            return mood
        heir = new[old.index(mood)]
        return mood if heir in old else heir

    def _awareness(self, name: str, awareness: Awareness) -> Awareness:
        """An agent whose sight is no longer limited sees what it remembered."""
        agent, quarry = self._new.agent(self.names[name]), self.names.get(awareness.quarry, "")
        opponents = [other.name for other in self._new.level.opponents(agent)]
        is_kept = agent.sight or awareness.contact is Contact.UNKNOWN
        mood = self._mood(name, self._old.agent(name).mood_named(awareness.mood))
        is_unnamed = mood == agent.mood_named("") or (
            not awareness.mood and mood not in agent.moods
        )
        return Awareness(
            awareness.contact if is_kept else Contact.SEEN,
            self._heard(awareness.heard),
            quarry if quarry in opponents else "",
            "" if is_unnamed else mood,
        )

    def picture(self, picture: Picture) -> Picture:
        """Return a picture for the new level.

        A fixed obstacle stands where it now does, and a new agent at its start or as near to it as
        it fits.
        """
        new = self._new
        kept = (
            Picture(
                (self.names[name], pose) for name, pose in picture.items() if name in self.names
            )
            | self._moved
        )
        for agent in new.agents:
            if agent.name not in kept:
                wished = agent.start or Pose(new.world.width // 2, new.world.height // 2)
                kept |= {agent.name: set_down(new, agent.name, wished, kept) or wished}
        return new.level.in_order(kept)

    def _saps(self, saps: tuple[Sap, ...]) -> tuple[Sap, ...]:
        return tuple(kept for sap in saps if (kept := self.sap(sap)))

    def _by_new_name(self, values: FrozenMap[str, T]) -> FrozenMap[str, T]:
        gone = {agent.name for agent in self._old.agents} - self.names.keys()
        return FrozenMap(
            (self.names.get(name, name), value)
            for name, value in values.items()
            if name not in gone
        )

    def _start(self, picture: Picture) -> Picture | None:
        picture = self.picture(picture)
        return None if self._new.level.misfit(picture) else picture

    def _play(self, play: DrawnPlay) -> DrawnPlay | None:
        routes = {
            self.names[name]: route for name, route in play.routes.items() if name in self.names
        }
        can_walk = all(
            {*route, Action.STAY} <= set(self._new.agent(name).actions)
            for name, route in routes.items()
        )
        if routes and can_walk and (picture := self._start(play.picture)):
            return replace(
                play,
                picture=picture,
                routes=FrozenMap(routes),
                saps_while_off=self._saps(play.saps_while_off),
            )
        return None


def _new_names(old: dict[int, str], new: dict[int, str]) -> dict[str, str]:
    """Map old names to new ones by id. Where the id is gone, a name that is still in use stays."""
    kept = {name: name for name in old.values() if name in new.values()}
    renamed = {name: new[key] for key, name in old.items() if key in new}
    return kept | renamed


def _with_history_renamed(scenario: Scenario, names: dict[str, str]) -> Scenario:
    """Rename agents in recorded games, doubles and scores, so that a player's double stays one."""
    renamed = {was: name for was, name in names.items() if was != name}
    if not renamed:
        return scenario
    # A name may be taken over from an agent that is gone, but that still stands in old games.
    recorded = {name for played in scenario.attachments.games for name in played.game.trace[0]}
    recorded |= {
        name
        for double in scenario.attachments.doubles
        for node in double.nodes
        for name in node.picture
    }
    for name in sorted((recorded & set(renamed.values())) - names.keys()):
        renamed[name] = fresh_name(
            name, {*recorded, *scenario.level.agents_by_name, *renamed.values()}
        )
    doubles = {double.name: double.renamed(renamed) for double in scenario.attachments.doubles}
    taken = [name for name, double in doubles.items() if double.name == name]
    for name, double in doubles.items():
        if double.name != name:
            taken.append(fresh_name(double.name, taken))
            doubles[name] = replace(double, name=taken[-1])
    games = tuple(played.renamed(renamed) for played in scenario.attachments.games)
    agents = tuple(
        replace(agent, double=doubles[agent.double].name) if agent.double in doubles else agent
        for agent in scenario.agents
    )
    scoreboard = tuple(
        replace(one, agent=renamed.get(one.agent, one.agent))
        for one in scenario.attachments.scoreboard
    )
    scenario = scenario.with_attachments(
        games=games, doubles=tuple(doubles.values()), scoreboard=scoreboard
    )
    return scenario.with_level(agents=agents)
