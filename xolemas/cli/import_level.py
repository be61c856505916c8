"""`xolemas import`."""

import os
import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from xolemas.cli.options import JsonOption, SeedOption, flag
from xolemas.cli.terminal import complain, remark, say, say_json
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.safe_writing import check_output, copy_remark, holds_anything
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.levels.import_plan import plan_import
from xolemas_core.levels.meanings import Meaning
from xolemas_core.levels.new_scenario import MOST_HUNTERS, AgentOptions, ImportResult, new_scenario
from xolemas_core.levels.object_groups import ObjectGroup, unused_sentences
from xolemas_core.levels.reader import read_levels
from xolemas_core.levels.reimport import reimported
from xolemas_core.levels.source_level import LayerKind, LevelFile, quoted
from xolemas_core.levels.start_positions import StartPositions
from xolemas_core.levels.wall_guess import WallAnswer, WallQuestion
from xolemas_core.levels.wall_layers import describe_values
from xolemas_core.levels.wall_layout import WallLayout
from xolemas_core.model import Edges, ImportSource, InputError, Role, Scenario
from xolemas_core.model.errors import blaming
from xolemas_core.model.wall_mask import walls_of
from xolemas_core.model.wording import counted, listed

_LAYER_HELP = (
    'A layer of walls, or some of its values: "Terrain=rock,3". Repeat it for more. '
    "Guessed by default."
)
_OBJECT_HELP = (
    'What objects are, by their name, class, layer or #id: "Chest=item". Repeat it for more. '
    "One of hunter, prey, item, exit, zone, place, patrol:NAME, nothing and auto."
)
_OUTPUT_HELP = (
    "Where to save the scenario. One that is there already keeps its agents and coaching."
)


def import_level(
    path: Annotated[
        Path,
        Argument(metavar="LEVEL", help="A Tiled map, LDtk project, Moving AI map or text maze."),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="SCENARIO", help=_OUTPUT_HELP)],
    layers: Annotated[list[str] | None, Option("--layer", metavar="NAME", help=_LAYER_HELP)] = None,
    meanings: Annotated[
        list[str] | None, Option("--object", metavar="NAME=MEANING", help=_OBJECT_HELP)
    ] = None,
    level_name: Annotated[
        str | None, Option("--level", metavar="NAME", help="For a file with several.")
    ] = None,
    hunters: Annotated[
        int | None,
        Option(
            min=1,
            max=MOST_HUNTERS,
            metavar="N",
            help="As many as are marked by default, or else 3.",
        ),
    ] = None,
    random_starts: Annotated[bool, flag("--random-starts", "Pass over the level's marks.")] = False,
    edges: Annotated[
        Edges | None,
        Option(case_sensitive=False, help="Walls by default, and wrap for a maze with tunnels."),
    ] = None,
    fresh: Annotated[
        bool, flag("--fresh", "Begin a new scenario. The old one is kept as a copy.")
    ] = False,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Make a scenario of a level, or bring a scenario up to date with its changed level."""
    file = read_levels(path)
    check_output(output, FileKind.SCENARIO)
    old = None if fresh else _existing(output)
    source = old.attachments.source if old else None
    name = _choose_level(file, level_name, source)
    layout, reasons = _choose_walls(file, name, layers, source)
    layout = replace(layout, chosen_edges=edges or (old.world.edges if old else None))
    starts = StartPositions.RANDOM if random_starts else StartPositions.USUAL
    agent_options = AgentOptions(hunters, starts, meanings=tuple(meanings or ()))
    outcome = (
        _reimport(old, layout, agent_options, output)
        if old
        else new_scenario(layout, agent_options)
    )
    _, copy, problem = save_scenario(outcome.scenario, output)
    lost = f"This could not follow: {', '.join(outcome.losses)}." if outcome.losses else ""
    notes = [*reasons, *outcome.notes, *filter(None, (lost, problem, copy and copy_remark(copy)))]
    if json:
        say_json(_data(layout, outcome) | {"reimported": old is not None, "notes": notes})
    else:
        say(
            *_summary(layout, outcome.scenario),
            *_findings(outcome),
            *(f"Note: {note}" for note in notes),
            _ending(output, old),
        )


def _existing(output: Path) -> Scenario | None:
    if not holds_anything(output):
        return None
    try:
        return load_scenario(output)
    except InputError as error:
        raise InputError(
            f"{error}. It was left as it is: choose another name, or replace it with --fresh"
        ) from error


def _choose_level(file: LevelFile, name: str | None, source: ImportSource | None) -> str:
    if name is not None:
        return file.find(name)
    if source and source.level in file.levels:
        return source.level
    if len(file.levels) > 1:
        raise InputError(
            f"{file.path}: has {len(file.levels)} levels; choose one with --level: "
            f"{quoted(file.levels)}"
        )
    return next(iter(file.levels))


def _choose_walls(
    file: LevelFile, name: str, texts: list[str] | None, old: ImportSource | None
) -> tuple[WallLayout, list[str]]:
    """With what the user should know of the choice.

    Remembered layers need not suit another file.
    """
    plan = plan_import(file, name, None if texts else old)
    with blaming(str(file.path)):
        if texts:
            return plan.layout.with_layers(texts), []
        if plan.forgotten and old and os.path.realpath(old.file) == os.path.realpath(file.path):
            raise InputError(
                f"last time's walls are gone, so choose them with --layer: {plan.forgotten}"
            )
    if plan.layout.question and plan.layout.is_unsure:
        _ask(plan.layout, plan.layout.question)
        raise Exit(2)
    if plan.is_remembered:
        return plan.layout, ["The walls are chosen as they were last time; --layer changes that."]
    advice = 'Choose walls among the values of a layer, with --layer "{}=VALUE,VALUE". It has {}.'
    return plan.layout, [
        advice.format(layer.name, describe_values(layer))
        for layer in plan.layout.offered_layers
        if not plan.layout.wall_choice
        and len(layer.counts) > 1
        and layer.kind is not LayerKind.OBJECTS
    ]


def _ask(layout: WallLayout, question: WallQuestion) -> None:
    """Print the question on a level's walls, with each answer as flags that can be pasted."""
    complain(f"{layout.file.path}: {question.text} Add one of these:")
    for answer in question.answers:
        walls = counted(int(layout.with_layers(answer.texts).walls.sum()), "wall")
        remark(f"  {answer.label} ({walls}):", f"    {_flags(answer)}", json=True)
    if question.parts:
        parts = (f"    {_flags(part)}" for part in question.parts)
        remark("  Each of these can be added or left out on its own:", *parts, json=True)


def _flags(answer: WallAnswer) -> str:
    return " ".join(f"--layer {_shell_word(text)}" for text in answer.texts)


def _shell_word(text: str) -> str:
    """Double quotes suit the shells of every system, unless one would expand what they hold."""
    is_expanded = sys.platform != "win32" and set(text) & set('"$`!\\')
    return shlex.quote(text) if is_expanded else f'"{text}"'


def _reimport(
    old: Scenario, layout: WallLayout, agent_options: AgentOptions, output: Path
) -> ImportResult:
    try:
        return reimported(old, layout, agent_options)
    except InputError as error:
        raise InputError(
            f"{output}: {error}. It was left as it is; --fresh replaces it with new agents"
        ) from error


def _data(layout: WallLayout, outcome: ImportResult) -> dict[str, object]:
    scenario, source = outcome.scenario, layout.source
    return {
        "width": scenario.world.width,
        "height": scenario.world.height,
        "walls": int(walls_of(scenario.world).sum()),
        "format": layout.file.format,
        "level": source.level,
        "layers": layout.layer_texts,
        "tile": source.tile,
        "origin": source.origin,
        "edges": scenario.world.edges.value,
        "turns": scenario.level.turns,
        "hunters": len(scenario.level.agents_with_role(Role.HUNTER)),
        "starts": {
            agent.name: agent.start[:2] if agent.start else "random" for agent in scenario.agents
        },
        "lost": outcome.losses,
        "objects": [_group_data(group) for group in outcome.groups],
        "changes": outcome.changes,
    }


def _group_data(group: ObjectGroup) -> dict[str, object]:
    return {
        "name": group.key,
        "count": group.count,
        "meaning": group.meaning.value,
        "character": group.character or None,
        "why": group.why,
        "unused_properties": group.unused_properties,
    }


def _findings(outcome: ImportResult) -> list[str]:
    """What the objects were taken for, what is not used, and what importing again changed."""
    found: dict[Meaning, list[str]] = {meaning: [] for meaning in Meaning}
    for group in outcome.groups:
        name = group.key + f" x {group.count:,}" * (group.count > 1)
        found[group.meaning].append(name + f" (of {group.character})" * bool(group.character))
    unused = found.pop(Meaning.NOTHING)
    return [
        *(f"Taken as {meaning}: {listed(names)}." for meaning, names in found.items() if names),
        *unused_sentences(outcome.groups),
        *(['To use an object, say what it is: --object "NAME=item".'] if unused else []),
        *(f"Changed: {change}" for change in outcome.changes),
    ]


def _summary(layout: WallLayout, scenario: Scenario) -> list[str]:
    world, source = scenario.world, layout.source
    walls = f"{int(walls_of(world).sum()):,} of them wall" + (
        f", from {quoted(layout.layer_texts)}" if layout.layer_texts else ""
    )
    starts = (f"{a.name} at {list(a.start[:2]) if a.start else 'random'}" for a in scenario.agents)
    return [
        f"{source.level or layout.file.path.name}: {world.width} by {world.height} cells, {walls}.",
        f"Edges: {world.edges}. Turns: {scenario.level.turns:,}. Starts: {', '.join(starts)}.",
    ]


def _ending(output: Path, old: Scenario | None) -> str:
    if old:
        return (
            f"{output} has the new walls, and keeps its agents, rules and coaching. "
            "--fresh would begin anew."
        )
    return f"The scenario is in {output}."
