"""The entities of an LDtk layer, with their fields."""

from dataclasses import replace

from xolemas_core.levels.level_file_table import LevelFileTable
from xolemas_core.levels.level_object import LevelObject, ObjectForm
from xolemas_core.levels.object_shapes import box, middle
from xolemas_core.levels.source_level import Grid, Point


def read_entities(
    layer: LevelFileTable, name: str, grid: Grid, project: LevelFileTable
) -> list[LevelObject]:
    """Read a layer's entities. Before LDtk 1.0, only the project had their tags."""
    tags = {own.word("identifier"): own for own in project.at("defs", {}).each("entities")}
    is_hidden = not layer.is_on("visible", default=True)
    return [
        replace(_entity(entity, f"{name} {number}", name, grid, tags), is_hidden=is_hidden)
        for number, entity in enumerate(layer.each("entityInstances"), 1)
    ]


def _entity(
    entity: LevelFileTable,
    spare_id: str,
    layer: str,
    grid: Grid,
    definitions: dict[str, LevelFileTable],
) -> LevelObject:
    (x, y), (across, down) = entity.at("px").pair(), entity.at("__pivot", [0, 0]).pair()
    width, height = entity.number("width", grid.tile[0]), entity.number("height", grid.tile[1])
    corners = box(
        grid.origin[0] + x - across * width, grid.origin[1] + y - down * height, width, height
    )
    kind = entity.word("__identifier")
    tags = entity.each("__tags") or (definitions[kind].each("tags") if kind in definitions else [])
    properties, references, point_lists = _fields(entity, grid)
    # The pivot of an entity that is larger than a cell says in which of its cells it stands.
    foot_x, foot_y = middle(corners)
    foot_x += (across - 0.5) * max(width - grid.tile[0], 0)
    foot_y += (down - 0.5) * max(height - grid.tile[1], 0)
    return LevelObject(
        entity.word("iid") or spare_id,
        layer,
        ObjectForm.SPRITE,
        tuple(corners),
        (foot_x, foot_y),
        next((value for key, value in properties.items() if key.lower() == "name"), ""),
        kind,
        tuple(str(tag.raw) for tag in tags),
        properties,
        references,
        point_lists,
    )


def _fields(
    entity: LevelFileTable, grid: Grid
) -> tuple[dict[str, str], dict[str, tuple[str, ...]], dict[str, tuple[Point, ...]]]:
    """Plain values, references and points. A list of plain values is parted by commas."""
    properties, references, point_lists = {}, {}, {}
    for field in entity.each("fieldInstances"):
        name, raw = field.word("__identifier"), field.fields.get("__value")
        values = [own for own in (raw if isinstance(raw, list) else [raw]) if own is not None]
        tables = [replace(field, raw=own) for own in values if isinstance(own, dict)]
        if points := [own.point("cx", "cy") for own in tables if own.has("cx")]:
            point_lists[name] = tuple(grid.centre((int(x), int(y))) for x, y in points)
        elif ids := [own.word("entityIid") for own in tables if own.has("entityIid")]:
            references[name] = tuple(ids)
        elif values and not tables:
            text = ",".join(str(own).lower() if type(own) is bool else str(own) for own in values)
            properties[name] = text.encode(errors="replace").decode()
    return properties, references, point_lists
