"""Brings the characters and the goal of a scenario up to date with its level's objects."""

from dataclasses import replace

from xolemas_core.levels.characters import as_guard, with_looks
from xolemas_core.levels.design_merge import DesignMerge, paired
from xolemas_core.levels.design_reading import DesignReading
from xolemas_core.levels.imported_goal import unwinnable, with_goal
from xolemas_core.levels.meanings import Meaning
from xolemas_core.levels.new_scenario import MOST_UNASKED_HUNTERS, designed_objective
from xolemas_core.levels.object_guess import item_kind
from xolemas_core.model import Agent, Goal, Level, PreyObjective, Scenario
from xolemas_core.model.level_design import DesignedCharacter, LevelDesign
from xolemas_core.model.patrol_rules import with_patrol_rule

_NOT_TAKEN = (
    "The scenario keeps its own characters and goal. "
    "For all of the level's patrols, items and exits, import it as a new scenario."
)


class DesignUpdate:
    """The part of importing again that concerns objects: before coaching follows, and after."""

    def __init__(
        self,
        scenario: Scenario,
        reading: DesignReading,
        base: LevelDesign | None,
        hunters: int | None,
    ) -> None:
        """Without a `base`, the level counts as unchanged but for the meanings newly given."""
        self._reading, self._objective = reading, scenario.level.prey_wins
        self._has_base = base is not None
        base = base or _assumed_base(scenario, reading)
        self._base = _without_wanted(base, scenario.level, reading, bool(hunters))
        most = hunters or MOST_UNASKED_HUNTERS
        self._merge = DesignMerge(scenario, self._base, reading.design, most)
        self.level, self.changes = self._merge.level, self._merge.changes

    def without_first_rules(self, old: Scenario) -> Scenario:
        """Drop the rules that the import gave to hunters that are gone, as those are no loss."""
        rules = (rule for rule in old.coaching.rules if rule.agent not in self._merge.removed)
        return old.with_coaching(rules=tuple(rules))

    def characters_in(self, scenario: Scenario) -> list[DesignedCharacter]:
        """Return the level's characters, each with what the scenario calls it."""
        names = scenario.level.agents_by_name
        return [c if c.called in names else c._replace(called="") for c in self._merge.characters]

    def completed(self, scenario: Scenario) -> tuple[Scenario, list[str]]:
        """Add the rules and looks of new guards, the changed goal and the source, with notes."""
        names, reading = scenario.level.agents_by_name, self._reading
        added = [one for one in self._merge.added if one.called in names]
        for name in (one.called for one in added if one.patrol):
            scenario = as_guard(scenario, name)
        for name in (name for name in self._merge.newly_patrolling if name in names):
            scenario = with_patrol_rule(scenario, name)
        scenario = with_looks(scenario, added, reading)
        source = reading.source(self.characters_in(scenario), scenario.level)
        level, notes = self._with_changed_goal(scenario.level)
        if not self._has_base:
            base = self._base
            has_more = base.items or base.zones or any(one.patrol for one in base.characters)
            notes += [_NOT_TAKEN] * bool(has_more)
        if self.changes:
            notes += reading.notes
        notes += unwinnable(level)
        return replace(scenario, level=level).with_attachments(source=source), notes

    def _with_changed_goal(self, level: Level) -> tuple[Level, list[str]]:
        """A first item or another exit joins the goal, unless that was set otherwise by hand."""
        base, design = self._base, self._reading.design
        was, now = designed_objective(base), designed_objective(design)
        own, kept = self._objective or PreyObjective(), level.prey_wins or PreyObjective()
        objective = kept
        if now.collect and not (was.collect or own.collect) and level.all_items:
            objective = objective._replace(collect=now.collect)
        goal = self._merge.zone_names.get(now.reach, "")
        is_new = now.reach != was.reach or goal in self._merge.new_zones
        is_unedited = own.reach == was.reach or (own.reach and not kept.reach)
        if is_new and is_unedited and goal in level.zones_by_name:
            objective = objective._replace(reach=goal)
        has_more = len(design.items) > len(base.items)
        if level.goal is Goal.HERD or (objective == kept and not has_more):
            return level, []
        new, notes = with_goal(level, objective)
        if new.turns != level.turns:
            self.changes.append(f"A game now has {new.turns:,} turns.")
        return (replace(level, turns=new.turns), []) if objective == kept else (new, notes)


def _without_wanted(
    base: LevelDesign, level: Level, reading: DesignReading, wants_hunters: bool
) -> LevelDesign:
    """What the scenario lacks, and the user now asks for, counts as new in the level."""
    kinds = {item_kind(one.thing) for one in reading.asked(Meaning.ITEM)} - set(level.item_kinds)
    walkers = {one.character for one in reading.asked(Meaning.PATROL)}
    walker_ids = {one.id for one in reading.design.characters if one.called in walkers}
    idle = {agent.name for agent in level.agents if not agent.patrol}
    characters = (
        one._replace(patrol=(), sight=None, sight_arc=360, hearing=0)
        if one.id in walker_ids and one.called in idle
        else one
        for one in base.characters
        if one.called
        or not (one.id in reading.asked_for or (wants_hunters and (one.name or one.patrol)))
    )
    names = {zone.name for zone in level.zones} | {place.name for place in level.places}
    zones, places = (
        tuple(one for one in areas if one.name in names or one.id not in reading.asked_for)
        for areas in (base.zones, base.places)
    )
    items = tuple(item for item in base.items if item[0] not in kinds)
    goal = base.exit if any(zone.name == base.exit for zone in zones) else ""
    return LevelDesign(tuple(characters), items, zones, places, goal)


def _assumed_base(scenario: Scenario, reading: DesignReading) -> LevelDesign:
    """What the level would have given last time, with its characters dealt out to the agents."""
    source = scenario.attachments.source
    design = DesignReading(reading.layout, remembered=source.meanings if source else ()).design
    partners = paired(
        design.characters,
        scenario.agents,
        lambda one: one.start and (one.role, one.start[:2]),
        lambda one: (one.role, one.name if isinstance(one, Agent) else one.called),
        lambda one: one.role,
    )
    characters = (
        one._replace(called=partners[at].name if at in partners else "")
        for at, one in enumerate(design.characters)
    )
    return design._replace(characters=tuple(characters))
