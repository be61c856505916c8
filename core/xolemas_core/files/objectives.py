"""The `[rules]`, `[[zones]]` and `[[items]]` of a scenario."""

from dataclasses import replace

from xolemas_core.files.file_value import FileValue
from xolemas_core.files.shared_fields import named, one_of
from xolemas_core.files.toml_text import TomlCellList
from xolemas_core.files.world import read_floor_cell
from xolemas_core.model import Area, Goal, ItemGroup, Level, PreyObjective, World, Zone, limits
from xolemas_core.model.objectives import ALL


def read_zones(value: FileValue, world: World) -> tuple[Zone, ...]:
    """Read the `[[zones]]`, each of which must lie on the board and have some floor."""
    items, zones = named(value.items("zone"), "zone"), []
    if len(items) > limits.ZONES:
        value.fail(f"there are {len(items)}; the limit is {limits.ZONES}")
    for name, item in items.items():
        given = item.table(("name", "area"))["area"]
        if not isinstance(given.raw, list) or len(given.raw) != 4:
            given.expected("[x, y, width, height]")
        numbers = zip(given.items(), (-limits.COORDINATE, -limits.COORDINATE, 1, 1), strict=True)
        area = Area(*(number.whole(least, limits.COORDINATE) for number, least in numbers))
        if problem := area.misplacement(world):
            given.fail(f"{list(area)} {problem}; it is [x, y, width, height]")
        zones.append(Zone(name, area))
    return tuple(zones)


def read_items(value: FileValue, level: Level) -> tuple[ItemGroup, ...]:
    """Read the `[[items]]` of a level that has its agents."""
    tables = value.items("items")
    if len(tables) > limits.ITEM_GROUPS:
        value.fail(f"there are {len(tables)} tables; the limit is {limits.ITEM_GROUPS}")
    level = replace(level, items=tuple(_read_group(table, level.world) for table in tables))
    if len(level.all_items) > limits.ITEMS:
        value.fail(f"there are {len(level.all_items):,}; the limit is {limits.ITEMS:,}")
    if len(level.signals) > limits.SIGNALS:
        value.fail(
            f"with the agents', there are {len(level.signals)} different signals; "
            f"the limit is {limits.SIGNALS}"
        )
    return level.items


def _read_name(value: FileValue) -> str:
    if not value.text().strip():
        value.expected("a name")
    return value.text()


def _read_group(value: FileValue, world: World) -> ItemGroup:
    kind = _read_name(value.table(("kind", "at"), ("signal", "lasts"))["kind"])
    fields = value.called(f'items "{kind}"').table(("kind", "at"), ("signal", "lasts"))
    at = fields["at"]
    if not isinstance(at.raw, list) or not all(isinstance(cell, list) for cell in at.raw):
        at.expected("a list of cells, such as [[20, 3], [4, 9]]")
    if len(at.raw) > limits.ITEMS:
        at.fail(f"there are {len(at.raw):,}; the limit is {limits.ITEMS:,}")
    if "lasts" in fields and "signal" not in fields:
        fields["lasts"].fail('says how long a "signal" stays up, but there is none')
    return ItemGroup(
        kind,
        tuple(read_floor_cell(cell, world) for cell in at.items()),
        _read_name(fields["signal"]) if "signal" in fields else "",
        fields["lasts"].whole(1, limits.TURNS) if "lasts" in fields else None,
    )


def read_rules_table(value: FileValue, level: Level) -> Level:
    """Return a level that has its agents, zones and items, with what `[rules]` says."""
    fields = value.table(optional=("goal", "pen", "prey_wins", "turns", "cut_corners"))
    goal = fields["goal"].member(Goal) if "goal" in fields else level.goal
    if (goal is Goal.HERD) != ("pen" in fields):
        value.fail('goal = "herd", and no other, needs a "pen", which names a zone')
    return replace(
        level,
        goal=goal,
        pen=read_zone_name(fields["pen"], level) if "pen" in fields else "",
        prey_wins=_read_objective(fields["prey_wins"], level) if "prey_wins" in fields else None,
        turns=fields["turns"].whole(1, limits.TURNS) if "turns" in fields else level.turns,
        cuts_corners="cut_corners" not in fields or fields["cut_corners"].flag(),
    )


def read_zone_name(value: FileValue, level: Level) -> str:
    """Read the name of one of a level's zones."""
    return one_of(value, level.zones_by_name, "the scenario has no zone")


def _read_objective(value: FileValue, level: Level) -> PreyObjective:
    fields, objective = value.table(optional=("collect", "reach")), PreyObjective()
    if collect := fields.get("collect"):
        if isinstance(collect.raw, str) and not collect.is_word(ALL):
            collect.expected('"all" or a number')
        count = 1 if collect.is_word(ALL) else collect.whole(0, limits.ITEMS)
        if count and not level.all_items:
            collect.fail("the scenario has no [[items]] to collect")
        if count > len(level.all_items):
            collect.fail(f"is {count:,}, but the scenario has only {len(level.all_items):,}")
        objective = PreyObjective(ALL if collect.is_word(ALL) else count)
    if "reach" in fields:
        lack = "the prey can reach no zone, hunter or bystander called"
        objective = objective._replace(reach=one_of(fields["reach"], level.reachable, lack))
    if not any(objective):
        value.fail('needs something to "collect", or to "reach", or both')
    return objective


def rules_data(level: Level) -> dict[str, object]:
    """Return a level's `[rules]` table."""
    objective = level.prey_wins._asdict() if level.prey_wins else {}
    optional = {
        "pen": level.pen,
        "prey_wins": {key: value for key, value in objective.items() if value},
    }
    return {
        "goal": level.goal.value,
        **{key: value for key, value in optional.items() if value},
        "turns": level.turns,
        **({} if level.cuts_corners else {"cut_corners": False}),
    }


def zone_data(zone: Zone) -> dict[str, object]:
    """Return a zone as a table."""
    return {"name": zone.name, "area": list(zone.area)}


def item_data(group: ItemGroup) -> dict[str, object]:
    """Return a group of items as a table."""
    signal = {"signal": group.signal} if group.signal else {}
    lasts = {"lasts": group.lasts} if group.signal and group.lasts else {}
    return {"kind": group.kind, **signal, **lasts, "at": TomlCellList(map(list, group.cells))}
