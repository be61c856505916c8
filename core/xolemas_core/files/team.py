"""Team files: JSON that holds each agent's whole list of SAPs."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from xolemas_core.files.parts import SAP_KEYS, check_name, read_sap, read_weights, sap_data
from xolemas_core.files.text import read_text, write_text
from xolemas_core.files.value import Value
from xolemas_core.files.world import read_world
from xolemas_core.model import Edges, FrozenMap, InputError, Sap, Scenario, Team

FORMAT = 1

_json = partial(json.dumps, ensure_ascii=False)


def load_team(path: Path, scenario: Scenario) -> Team:
    return parse_team(read_text(path), scenario, str(path))


def parse_team(text: str, scenario: Scenario, source: str = "") -> Team:
    root = _parse_json(text, source)
    root.check_format(FORMAT)
    fields = root.table(("format", "agents"), ("weights", "world"))
    names = [agent.name for agent in scenario.agents]
    _check_cast(fields["agents"], scenario, is_portable="world" in fields)
    saps: list[Sap] = []
    for name, listed in fields["agents"].entries().items():
        for item in replace(listed, place=(f'agent "{name}"', "SAPs")).items("SAP"):
            entries = item.table(("board", "action"), (*SAP_KEYS, "coached"))
            coached = "coached" in entries and entries["coached"].flag()
            saps.append(replace(read_sap(entries, scenario, scenario.agent(name)), coached=coached))
    weights = fields["weights"].entries() if "weights" in fields else {}
    team = Team(tuple(saps), FrozenMap((check_name(v, n, names), read_weights(v, names)) for n, v in weights.items()))
    home = read_world(fields["world"]) if "world" in fields else scenario.world
    if Edges.OPEN is home.edges != scenario.world.edges:
        fields["world"].fail("senses need edges, so they cannot be open")
    return team if home == scenario.world else replace(team, home=home)


def _check_cast(agents: Value, scenario: Scenario, is_portable: bool) -> None:
    lists, names = agents.entries(), [agent.name for agent in scenario.agents]
    strangers = [name for name in lists if name not in names]
    if strangers and not is_portable:
        agents.fail(f'the scenario has no agent "{strangers[0]}", so this team is probably from another scenario')
    # Every picture that is saved places the whole cast.
    first = next((listed.raw[0] for listed in lists.values() if isinstance(listed.raw, list) and listed.raw), None)
    cast = first.get("board") if isinstance(first, dict) else None
    if strangers or (is_portable and isinstance(cast, dict) and cast.keys() != set(names)):
        theirs = ", ".join(cast if isinstance(cast, dict) else lists)
        agents.fail(
            f"this team is for {theirs}, but the scenario has {', '.join(names)}; "
            "give it the same agents, for example by copying them from the team's own scenario"
        )


def _parse_json(text: str, source: str) -> Value:
    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(entries := dict(pairs)) < len(pairs):
            keys = [key for key, _ in pairs]
            raise ValueError(f'the key "{max(entries, key=keys.count)}" is given twice')
        return entries

    try:
        return Value(json.loads(text, object_pairs_hook=table), source)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(
            f"{source}: {place}: a team is a JSON file, and this is not valid JSON: {error.msg}"
        ) from error
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise InputError(f"{source}: not valid JSON: {cause}") from error


def save_team(team: Team, path: Path, scenario: Scenario) -> None:
    """Senses are worked out from a picture and its map, so a team that can go to other levels takes its map along."""
    is_portable = any(agent.is_tactical and team.of(agent.name) for agent in scenario.agents)
    write_text(path, team_text(replace(team, home=team.home or (scenario.world if is_portable else None))))


def team_text(team: Team) -> str:
    """One SAP a line."""
    lists = []
    for name in dict.fromkeys(sap.agent for sap in team.saps):
        lines = ",\n".join(f"   {_json({**sap_data(sap), 'coached': sap.coached})}" for sap in team.of(name))
        lists.append(f"\n  {_json(name)}: [\n{lines}\n  ]")
    weights = {name: dict(weights) for name, weights in team.weights.items()}
    tail = f',\n "weights": {_json(weights)}' if weights else ""
    if world := team.home:
        data = {"width": world.width, "height": world.height, "edges": world.edges, "map": "\n".join(world.terrain)}
        tail += f',\n "world": {_json({key: value for key, value in data.items() if value})}'
    return f'{{\n "format": {FORMAT},\n "agents": {{{",".join(lists)}\n }}{tail}\n}}\n'
