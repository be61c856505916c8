"""Merges what a designer changed in a level with what was changed by hand in its scenario.

Each compares with the design of the last import. Where both changed a thing, the scenario wins.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import TypeVar

from xolemas_core.levels.characters import TRAITS, guard_rules, new_agent
from xolemas_core.model import Agent, Area, ItemGroup, Place, Role, Scenario, Tactic, Zone, limits
from xolemas_core.model.level_design import DesignedArea, DesignedCharacter, LevelDesign
from xolemas_core.model.objective_losses import items_words
from xolemas_core.model.unique_names import fresh_name

A = TypeVar("A")
B = TypeVar("B")

_WORDS = {"sight_arc": "cone"}


def paired(
    ones: Sequence[A], others: Sequence[B], *keys: Callable[[A | B], Hashable]
) -> dict[int, B]:
    """Pair things by the first key that they share, and return the partners by index.

    A key that is false pairs nothing.
    """
    partners, left = dict[int, B](), list(others)
    for key in keys:
        for index, one in enumerate(ones):
            if index not in partners and (wanted := key(one)):
                found = next((at for at, other in enumerate(left) if key(other) == wanted), None)
                if found is not None:
                    partners[index] = left.pop(found)
    return partners


def linked(characters: Sequence[DesignedCharacter], scenario: Scenario) -> dict[int, Agent]:
    """Return the agent that each character is, by index, even if it was renamed by hand."""
    present = {at: one for at, one in enumerate(characters) if one.called}
    found = paired(
        list(present.values()),
        scenario.agents,
        lambda one: one.name if isinstance(one, Agent) else one.called,
        lambda one: one.start and (one.role, one.start[:2]),
        lambda one: one.patrol,
        lambda one: one.role,
    )
    indices = list(present)
    return {indices[at]: agent for at, agent in found.items()}


class DesignMerge:
    """A scenario's level with the designer's changes. Nothing is fitted to the walls yet."""

    def __init__(
        self, scenario: Scenario, base: LevelDesign, design: LevelDesign, most_hunters: int
    ) -> None:
        """`base` is the design of the last import, in the cells of the new one."""
        self._scenario, self._agents = scenario, {agent.id: agent for agent in scenario.agents}
        self.changes: list[str] = []
        self.added: list[DesignedCharacter] = []
        self.removed: list[str] = []
        self.newly_patrolling: list[str] = []
        self.characters = self._merge_characters(base, design, most_hunters)
        """Those of the design, each with its name in the scenario."""
        self.new_zones: list[str] = []
        self.zone_names: dict[str, str] = {}
        """What the scenario calls the design's zones."""
        self.level = replace(
            scenario.level,
            agents=tuple(self._agents.values()),
            items=self._merged_items(base, design),
            zones=self._merged_zones(base, design),
            places=self._merged_places(base, design),
        )

    def _merge_characters(
        self, base: LevelDesign, design: LevelDesign, most_hunters: int
    ) -> list[DesignedCharacter]:
        before = paired(
            design.characters,
            base.characters,
            lambda one: one.start and (one.role, one.name, one.start),
            lambda one: (one.role, one.name, one.id),
            lambda one: one.name and (one.role, one.name),
            lambda one: (one.role, one.id),
            lambda one: one.role is Role.PREY,
        )
        links = linked(base.characters, self._scenario)
        agents = {base.characters[at]: agent for at, agent in links.items()}
        gone = [agent for was, agent in agents.items() if was not in before.values()]
        spare = [
            agent
            for agent in self._agents.values()
            if agent not in links.values() and (agent.role is Role.PREY or _is_stand_in(agent))
        ]
        has_new = any(
            at not in before and one.role is Role.HUNTER for at, one in enumerate(design.characters)
        )
        for agent in gone:
            self._remove(agent, has_new)
        characters = []
        for at, now in enumerate(design.characters):
            if was := before.get(at):
                name = self._update(agents[was], was, now) if was in agents else ""
            else:
                name = self._add(now, spare, most_hunters)
            characters.append(now._replace(called=name))
        return characters

    def _free_name(self, wish: str) -> str:
        taken = [agent.name for agent in self._agents.values()]
        stem, _, number = wish.rpartition(" ")
        is_numbered = wish in taken and stem and number.isdigit()
        return fresh_name(stem if is_numbered else wish, taken, bool(is_numbered))

    def _update(self, agent: Agent, was: DesignedCharacter, now: DesignedCharacter) -> str:
        if now.name not in ("", was.name, agent.name) and _is_named_by_level(agent.name, was):
            name = self._free_name(now.called)
            self.changes.append(f"{agent.name} is now called {name}.")
            agent = replace(agent, name=name)
        for trait in TRAITS:
            old, new, own = (getattr(one, trait) for one in (was, now, agent))
            words = f"{_WORDS.get(trait, trait)} of {agent.name}"
            if new in (old, own):
                continue
            if own != old:
                self.changes.append(f"The {words} has changed, but stays as you set it here.")
                continue
            agent = replace(agent, **{trait: new})
            if trait == "start" and new and not (old and old[:2] == new[:2]):
                self.changes.append(f"{agent.name} now starts at {list(new[:2])}.")
            elif isinstance(new, int):
                self.changes.append(f"The {words} is now {new}.")
            else:
                self.changes.append(f"The {words} has changed.")
            if trait == "patrol" and not old and Tactic.PATROL in agent.tactics:
                self.newly_patrolling.append(agent.name)
        self._agents[agent.id] = agent
        return agent.name

    def _add(self, now: DesignedCharacter, spare: list[Agent], most_hunters: int) -> str:
        """A new character takes the place of one that only stood in for a missing mark."""
        if agent := next((agent for agent in spare if agent.role is now.role), None):
            spare.remove(agent)
            name = agent.name if _is_stand_in(agent) else ""
            return self._update(agent, DesignedCharacter("", "", now.role, name), now)
        hunters = sum(agent.role is Role.HUNTER for agent in self._agents.values())
        is_full = hunters >= most_hunters or len(self._agents) >= limits.AGENTS
        if is_full or now.role is Role.PREY:
            return ""
        now = now._replace(called=self._free_name(now.called))
        agent = new_agent(now, self._scenario.world)
        self._agents[agent.id] = agent
        self.added.append(now)
        self.changes.append(f"{agent.name} is new.")
        return agent.name

    def _remove(self, agent: Agent, has_new_hunters: bool) -> None:
        coaching, agents = self._scenario.coaching, self._agents.values()
        is_coached = (
            coaching.rules_of(agent.name) not in ((), guard_rules(agent))
            or any(sap.agent == agent.name for sap in coaching.saps)
            or any(agent.name in play.routes for play in coaching.plays)
            or any(other.like == agent.name for other in agents)
        )
        is_replaced = has_new_hunters and agent.role is Role.HUNTER
        is_last = sum(other.role is agent.role for other in agents) == 1 and not is_replaced
        if is_coached or is_last:
            why = "you have coached it" if is_coached else f"a scenario needs a {agent.role}"
            self.changes.append(f"{agent.name} is no longer in the level, but stays: {why}.")
        else:
            del self._agents[agent.id]
            self.removed.append(agent.name)
            self.changes.append(f"{agent.name} is gone.")

    def _merged_items(self, base: LevelDesign, design: LevelDesign) -> tuple[ItemGroup, ...]:
        """An item that was moved or removed by hand does not come back when the level moves it."""
        groups = list(self._scenario.level.items)
        for kind in dict.fromkeys(kind for kind, _ in (*base.items, *design.items)):
            was, now = (Counter(c for own, c in one.items if own == kind) for one in (base, design))
            if was == now:
                continue
            likes = [at for at, group in enumerate(groups) if group.kind == kind]
            likes += [at for at, group in enumerate(groups) if was.keys() & set(group.cells)]
            if not likes and (was or len(groups) == limits.ITEM_GROUPS):
                continue
            if not likes:
                groups.append(ItemGroup(kind, ()))
            at = likes[0] if likes else -1
            own = Counter(groups[at].cells)
            taken = (was - now) & own
            changed_by_hand = (was - now).total() - taken.total()
            room = limits.ITEMS - sum(len(group.cells) for group in groups) + taken.total()
            new = list((now - was - (own - was)).elements())[changed_by_hand:][:room]
            groups[at] = replace(groups[at], cells=(*(own - taken).elements(), *new))
            moved = min(len(new), taken.total())
            self.changes += [
                f"{verb}: {items_words(count, groups[at].kind)}."
                for verb, count in (
                    ("Moved", moved),
                    ("Added", len(new) - moved),
                    ("Removed", taken.total() - moved),
                )
                if count
            ]
            if not groups[at].cells:
                del groups[at]
        return tuple(groups)

    def _merged_zones(self, base: LevelDesign, design: LevelDesign) -> tuple[Zone, ...]:
        zones = list(self._scenario.level.zones)
        merged, self.zone_names = self._merged_areas("zone", zones, base.zones, design.zones)
        known = {zone.id for zone in zones}
        self.new_zones = [zone.name for zone in merged if zone.id not in known]
        return tuple(merged[: limits.ZONES])

    def _merged_places(self, base: LevelDesign, design: LevelDesign) -> tuple[Place, ...]:
        places = {place.id: place for place in self._scenario.level.places}
        spots = [Zone(one.name, Area(*one.cell, 1, 1), -key) for key, one in places.items()]
        merged, _ = self._merged_areas("place", spots, base.places, design.places)
        return tuple(
            replace(places[-spot.id], name=spot.name, cell=spot.area[:2])
            if -spot.id in places
            else Place(spot.name, spot.area[:2])
            for spot in merged[: limits.PLACES]
        )

    def _merged_areas(
        self, noun: str, own: list[Zone], base: Sequence[DesignedArea], new: Sequence[DesignedArea]
    ) -> tuple[list[Zone], dict[str, str]]:
        """Also return what the scenario calls each of the new ones."""
        links = paired(base, own, lambda one: one.name, lambda one: one.area)
        zones, names = {base[at]: zone for at, zone in links.items()}, {}
        before = paired(
            new, base, lambda one: (one.id, one.area), lambda one: one.name, lambda one: one.id
        )
        merged = {zone.id: zone for zone in own}
        for was, zone in zones.items():
            if was not in before.values() and (zone.name, zone.area) == (was.name, was.area):
                del merged[zone.id]
                self.changes.append(f"The {noun} “{zone.name}” is gone.")
        for at, now in enumerate(new):
            free = fresh_name(now.name, (zone.name for zone in merged.values()))
            if at not in before:
                zone = Zone(free, now.area)
                self.changes.append(f"The {noun} “{free}” is new.")
            elif (was := before[at]) in zones:
                zone = zones[was]
                if zone.name == was.name != now.name:
                    self.changes.append(f"The {noun} “{zone.name}” is now called “{free}”.")
                    zone = replace(zone, name=free)
                if now.area not in (was.area, zone.area):
                    is_taken = zone.area == was.area
                    ending = "" if is_taken else ", but stays as you set it here"
                    self.changes.append(f"The {noun} “{zone.name}” has moved{ending}.")
                    zone = replace(zone, area=now.area) if is_taken else zone
            else:
                continue
            merged[zone.id], names[now.name] = zone, zone.name
        return list(merged.values()), names


def _is_stand_in(agent: Agent) -> bool:
    """Whether an import made it up, for want of a mark."""
    return agent.start is None and agent.name.rstrip(" 0123456789") == agent.role.value


def _is_named_by_level(name: str, character: DesignedCharacter) -> bool:
    stem = character.name or character.role.value
    return name == stem or name.rstrip("0123456789") == f"{stem} "
