"""Team files: JSON that holds each agent's whole list of SAPs."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.file_value import FileValue, suggestion
from xolemas_core.files.json_text import check_kind, dumps, parse_json, world_json
from xolemas_core.files.rules import check_rule_count, is_rule, read_rule, rule_data, rule_fields
from xolemas_core.files.safe_writing import write_output
from xolemas_core.files.saps import SAP_KEYS, read_sap, sap_data, with_short_pictures
from xolemas_core.files.shared_fields import by_agent, normal_name, read_verb, read_weights
from xolemas_core.files.text import read_text
from xolemas_core.files.world import read_world
from xolemas_core.model import Edges, Experience, FrozenMap, Rule, Sap, Scenario, Tactic, Team
from xolemas_core.model.rule_from_picture import is_firm_must, must_as_rule
from xolemas_core.model.team_fit import without_pictures

FORMAT = 1


def load_team(path: Path, scenario: Scenario) -> Team:
    """Read a team file, and check it against the scenario's agents."""
    return parse_team(read_text(path), scenario, str(path))


def parse_team(text: str, scenario: Scenario, source: str = "") -> Team:
    """Build a team for a scenario from JSON. Messages name `source`."""
    root = parse_json(text, source, "team")
    check_kind(root, "team")
    root.check_format(FORMAT)
    fields = root.table(("format", "agents"), ("weights", "world", "hesitate", "learned_against"))
    _check_agents(fields["agents"], scenario, is_portable="world" in fields)
    saps, rules, left_out = list[Sap](), list[Rule](), 0
    for name, listed in by_agent(fields["agents"], scenario.level.agents_by_name).items():
        for item in replace(listed, place=(f'agent "{name}"', "SAPs")).items("SAP"):
            if is_rule(item):
                entries = rule_fields(item, optional=("coached",))
                rules.append(read_rule(entries, scenario, scenario.agent(name)))
                continue
            entries = item.table(("board", "action"), (*SAP_KEYS, "coached", "flaw"))
            coached, is_flaw = (
                key in entries and entries[key].flag() for key in ("coached", "flaw")
            )
            if "world" in fields and not coached and _lacks_target(entries, scenario, name):
                left_out += 1
                continue
            saps.append(
                read_sap(entries, scenario, scenario.agent(name), coached=coached, is_flaw=is_flaw)
            )
    check_rule_count(fields["agents"], rules)
    weights, shares = (
        by_agent(fields[key], scenario.level.agents_by_name) if key in fields else {}
        for key in ("weights", "hesitate")
    )
    home = read_world(fields["world"]) if "world" in fields else scenario.world
    if Edges.OPEN is home.edges != scenario.world.edges:
        fields["world"].fail("senses need edges, so they cannot be open")
    at_home = scenario.with_level(world=home)
    rules += [must_as_rule(at_home, sap) for sap in saps if is_firm_must(scenario, sap)]
    learned_against = None
    if "learned_against" in fields:
        learned_against = fields["learned_against"].choice({one.value: one for one in Experience})
    elif home == scenario.world and not scenario.has_varied_games:
        # It is settled here, so that no later change to the scenario can flatter the team.
        learned_against = Experience.ONE_GAME if any(not sap.coached for sap in saps) else None
    return Team(
        tuple(sap for sap in saps if not is_firm_must(scenario, sap)),
        FrozenMap(
            (name, read_weights(own, scenario.level.agents_by_name))
            for name, own in weights.items()
        ),
        hesitate=FrozenMap((name, share.share()) for name, share in shares.items()),
        home=None if home == scenario.world else home,
        rules=tuple(sorted(rules, key=lambda rule: rule.id)),
        left_out=left_out,
        learned_against=learned_against,
    )


def _lacks_target(entries: dict[str, FileValue], scenario: Scenario, name: str) -> bool:
    """Whether a SAP from another level is about a zone, an item or a goal that this one lacks."""
    level, agent, verb = scenario.level, scenario.agent(name), read_verb(entries["action"])
    if verb is Tactic.ADVANCE:
        return not level.prey_wins
    if verb not in (Tactic.GUARD, Tactic.HERD) or "target" not in entries:
        return False
    targets = map(normal_name, level.targets(agent, verb))
    return normal_name(entries["target"].text()) not in targets


def _check_agents(agents: FileValue, scenario: Scenario, is_portable: bool) -> None:
    lists, names = agents.entries(), set(map(normal_name, scenario.level.agents_by_name))
    # Every picture that is saved places the whole cast.
    items = (item for one in lists.values() if isinstance(one.raw, list) for item in one.raw)
    board = next(
        (item["board"] for item in items if isinstance(item, dict) and "board" in item), None
    )
    pictured = list(board if isinstance(board, dict) else lists)
    strangers = [name for name in (*lists, *pictured) if normal_name(name) not in names]
    if strangers and not is_portable:
        advice = suggestion(strangers[0], scenario.level.agents_by_name)
        agents.fail(
            f'the scenario has no agent "{strangers[0]}", '
            f"so this team is probably from another scenario; {advice}"
        )
    if strangers or (
        is_portable and isinstance(board, dict) and set(map(normal_name, pictured)) != names
    ):
        agents.fail(
            f"this team is for {', '.join(pictured)}, "
            f"but the scenario has {', '.join(scenario.level.agents_by_name)}; "
            "give it the same agents, for example by copying them from the team's own scenario"
        )


def save_team(
    team: Team, path: Path, scenario: Scenario, inputs: Iterable[Path] = ()
) -> Path | None:
    """Write a team file, and return the copy that was kept of an input it replaces.

    It gets the rules that the team plays by here, for scenarios that have none of their own.
    """
    rules = without_pictures(scenario.played_by(team).coaching.rules)
    team = replace(with_home_map(team, scenario), rules=rules)
    text = team_text(
        team if team.home else replace(team, saps=with_short_pictures(team.saps, scenario))
    )
    return write_output(path, FileKind.TEAM, text, inputs)


def with_home_map(team: Team, scenario: Scenario) -> Team:
    """Give a team that can go to other levels its home map, which its senses are computed from."""
    is_portable = any(agent.is_tactical and team.of(agent.name) for agent in scenario.agents)
    return replace(team, home=team.home or (scenario.world if is_portable else None))


def _sap_data(sap: Sap) -> dict[str, object]:
    return {**sap_data(sap), "coached": sap.coached, **({"flaw": True} if sap.is_flaw else {})}


def team_text(team: Team) -> str:
    """Return a team as JSON, one SAP a line."""
    lists = []
    for name in dict.fromkeys([sap.agent for sap in team.saps] + [r.agent for r in team.rules]):
        rules = [rule_data(rule) | {"coached": True} for rule in team.rules if rule.agent == name]
        lines = ",\n".join(f"   {dumps(data)}" for data in (*rules, *map(_sap_data, team.of(name))))
        lists.append(f"\n  {dumps(name)}: [\n{lines}\n  ]")
    weights = {name: dict(weights) for name, weights in team.weights.items()}
    tail = f',\n "weights": {dumps(weights)}' if weights else ""
    if team.hesitate:
        tail += f',\n "hesitate": {dumps(dict(team.hesitate))}'
    if team.learned_against:
        tail += f',\n "learned_against": {dumps(team.learned_against.value)}'
    if team.home:
        tail += f',\n "world": {dumps(world_json(team.home))}'
    return f'{{\n "format": {FORMAT},\n "agents": {{{",".join(lists)}\n }}{tail}\n}}\n'
