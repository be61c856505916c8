"""Brain files: a double as JSON, one node a line."""

from collections.abc import Iterable
from pathlib import Path

from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.file_value import FileValue
from xolemas_core.files.json_text import (
    CachedTableReader,
    check_kind,
    json_with_line_per_item,
    parse_json,
    world_json,
)
from xolemas_core.files.safe_writing import write_output
from xolemas_core.files.shared_fields import picture_data, read_action, read_pose
from xolemas_core.files.text import read_text
from xolemas_core.files.world import read_world
from xolemas_core.model import Double, FrozenMap, Picture, Role, limits
from xolemas_core.model.cues import Cue, CueSet
from xolemas_core.model.double import DemonstrationLevel, GraphEdge, GraphNode

FORMAT = 1
_MOST_VIEWS = 32
_LARGEST_CUE = 2**31 - 1


def load_double(path: Path) -> Double:
    """Read and check a brain file."""
    return read_double(parse_json(read_text(path), str(path), "brain"))


def read_double(root: FileValue) -> Double:
    """Build a double from the parsed JSON of a brain file."""
    check_kind(root, "brain")
    root.check_format(FORMAT)
    fields = root.table(("format", "name", "views", "stages", "nodes"), ("reinforced",))
    if not fields["name"].text().strip():
        fields["name"].fail("is empty")
    if len(views := fields["views"].items("view")) > _MOST_VIEWS:
        fields["views"].fail(f"there are {len(views)}; the limit is {_MOST_VIEWS}")
    stages = [_read_level(item) for item in fields["stages"].items("stage")]
    items = fields["nodes"].items()
    poses, actions = CachedTableReader(read_pose), CachedTableReader(read_action)
    nodes, edges = [], []
    for number, item in enumerate(items):
        node = FileValue(item.raw, item.source, (f"node {number}",)).table(
            ("cues", "stage", "board", "edges")
        )
        stage = stages[node["stage"].whole(0, len(stages) - 1)]
        picture = Picture(poses.table(node["board"]))
        if stage.player not in picture or any(name not in stage.roles for name in picture):
            node["board"].fail("does not hold the agents of its stage")
        nodes.append(GraphNode(_read_cues(node["cues"]), picture, stage))
        for edge in (
            one.table(("action", "shown", "weight"), ("to",)) for one in node["edges"].items("edge")
        ):
            target = edge["to"].whole(0, len(items) - 1) if "to" in edge else None
            shown = edge["shown"].whole(1, limits.EDGE_WEIGHT)
            weight = edge["weight"].amount(limits.EDGE_WEIGHT)
            edges.append(GraphEdge(number, actions.one(edge["action"]), target, shown, weight))
    is_reinforced = "reinforced" in fields and fields["reinforced"].flag()
    return Double(
        fields["name"].text(),
        tuple(nodes),
        tuple(edges),
        tuple(map(_read_view, views)),
        is_reinforced,
    )


def _read_cues(value: FileValue) -> tuple[int, ...]:
    if not isinstance(value.raw, list) or not 0 <= len(Cue) - len(value.raw) <= 1:
        value.expected(f"a list of {len(Cue) - 1} or {len(Cue)} numbers")
    is_plain = all(type(cue) is int and 0 <= cue <= _LARGEST_CUE for cue in value.raw)
    cues = value.raw if is_plain else [item.whole(0, _LARGEST_CUE) for item in value.items()]
    return (*cues, 0)[: len(Cue)]


def _cue_data(cues: tuple[int, ...]) -> tuple[int, ...]:
    """The last cue, the way to the goal, is left out where there is none."""
    return cues if cues[-1] else cues[:-1]


def _read_view(value: FileValue) -> CueSet:
    fields = value.table(("cues", "least"))
    return CueSet(
        tuple(dict.fromkeys(item.member(Cue) for item in fields["cues"].items())),
        fields["least"].whole(1, 10_000),
    )


def _read_level(value: FileValue) -> DemonstrationLevel:
    fields = value.table(("world", "roles", "player"))
    roles = FrozenMap((name, role.member(Role)) for name, role in fields["roles"].entries().items())
    return DemonstrationLevel(read_world(fields["world"]), roles, fields["player"].text())


def save_double(double: Double, path: Path, inputs: Iterable[Path] = ()) -> Path | None:
    """Write a brain file, and return the copy that was kept of an input it replaces."""
    return write_output(path, FileKind.BRAIN, double_text(double), inputs)


def double_text(double: Double) -> str:
    """Return a double as the JSON of a brain file."""
    stages = {
        stage: n for n, stage in enumerate(dict.fromkeys(node.stage for node in double.nodes))
    }
    edges: list[list[object]] = [[] for _ in double.nodes]
    for source, action, target, shown, weight in double.edges:
        edges[source].append(
            {"action": action, "shown": shown, "weight": weight}
            | ({} if target is None else {"to": target})
        )
    return json_with_line_per_item(
        {"format": FORMAT, "name": double.name, "reinforced": double.is_reinforced},
        {
            "views": ({"cues": view.cues, "least": view.least} for view in double.view_order),
            "stages": (
                {"world": world_json(s.world), "roles": dict(s.roles), "player": s.player}
                for s in stages
            ),
            "nodes": (
                {
                    "cues": _cue_data(cues),
                    "stage": stages[stage],
                    "board": picture_data(picture),
                    "edges": own,
                }
                for (cues, picture, stage), own in zip(double.nodes, edges, strict=True)
            ),
        },
    )
