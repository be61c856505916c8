"""The `[[coaching]]`, `[[plays]]`, `[[drills]]` and `[[ways_to_win]]` of a scenario."""

import re
from dataclasses import replace

from xolemas_core.files.file_value import FileValue, suggestion
from xolemas_core.files.rules import check_rule_count, is_rule, read_rule, rule_data, rule_fields
from xolemas_core.files.saps import SAP_KEYS, read_sap, sap_data
from xolemas_core.files.shared_fields import (
    by_agent,
    named,
    picture_data,
    read_action,
    read_agent,
    read_picture,
)
from xolemas_core.model import (
    Action,
    Agent,
    DrawnPlay,
    Drill,
    FrozenMap,
    Picture,
    Role,
    Route,
    Rule,
    Sap,
    Scenario,
    Trick,
    limits,
)
from xolemas_core.model.route_geometry import runs
from xolemas_core.model.rule_from_picture import is_firm_must, must_as_rule

_RUN = re.compile(r"(\d{1,9})?\s*(\D+)")
_ROUTE = 'steps such as "18 E, 3 NE, 2 stay"'


def read_coaching(fields: dict[str, FileValue], scenario: Scenario) -> Scenario:
    """Return the scenario with the rules, hints, plays and drills of its file."""

    def items(key: str, label: str) -> list[FileValue]:
        return fields[key].items(label) if key in fields else []

    plays, drills = named(items("plays", "play"), "play"), named(items("drills", "drill"), "drill")
    ways = named(items("ways_to_win", "way to win"), "way to win")
    for key, listed in (("drills", drills), ("ways_to_win", ways)):
        if len(listed) > limits.DRILLS:
            fields[key].fail(f"there are {len(listed):,}; the limit is {limits.DRILLS:,}")
    scenario = scenario.with_coaching(
        plays=tuple(_read_play(name, item, scenario) for name, item in plays.items()),
        drills=tuple(_read_drill(name, item, scenario) for name, item in drills.items()),
        ways_to_win=tuple(_read_drill(name, item, scenario, True) for name, item in ways.items()),
    )
    saps, rules = list[Sap](), list[Rule]()
    for item in items("coaching", "coaching"):
        if is_rule(item):
            entries = rule_fields(item, ("agent",), ("play",))
            rules.append(read_rule(entries, scenario, read_agent(entries["agent"], scenario)))
        elif is_firm_must(scenario, sap := _read_coached(item, scenario)):
            rules.append(must_as_rule(scenario, sap))
        else:
            saps.append(sap)
    if rules:
        check_rule_count(fields["coaching"], rules)
    return scenario.with_coaching(saps=tuple(saps), rules=tuple(rules))


def _read_start(value: FileValue, scenario: Scenario) -> Picture:
    picture = read_picture(value, scenario)
    if misfit := scenario.level.misfit(picture):
        value.fail('"{}" {}'.format(*misfit))
    return picture


def _read_drill(
    name: str, value: FileValue, scenario: Scenario, needs_trick: bool = False
) -> Drill:
    fields = value.table(("name", "board", *["prey"] * needs_trick), ("prey", "moves", "lap"))
    picture = _read_start(fields["board"], scenario)
    routes = [key for key in ("moves", "lap") if key in fields]
    if "prey" not in fields:
        if routes:
            fields[routes[0]].fail('needs the "prey" that makes these moves')
        return Drill(name, picture)
    prey = scenario.agent(
        fields["prey"].choice(
            {one.name: one.name for one in scenario.level.agents_with_role(Role.PREY)}
        )
    )
    if not routes:
        fields["prey"].fail('needs its "moves", its "lap", or both')
    lead, lap = (
        _read_route(fields[key], prey, limits.TURNS, True) if key in fields else ()
        for key in ("moves", "lap")
    )
    return Drill(name, picture, Trick(prey.name, lead, lap))


def _read_coached(value: FileValue, scenario: Scenario, is_play_off: bool = False) -> Sap:
    fields = value.table(
        ("agent", "board", "action"), SAP_KEYS if is_play_off else (*SAP_KEYS, "play")
    )
    sap = read_sap(fields, scenario, read_agent(fields["agent"], scenario))
    if "play" not in fields or is_firm_must(scenario, sap):
        return sap
    name, plays = fields["play"].text(), {play.name: play for play in scenario.coaching.plays}
    if name not in plays:
        fields["play"].fail(
            f'there is no play "{name}"' + (f"; {suggestion(name, plays)}" if plays else "")
        )
    if not plays[name].is_on:
        fields["play"].fail(f'the play "{name}" is off, so this SAP belongs in its "saps"')
    return replace(sap, play=name)


def _read_play(name: str, value: FileValue, scenario: Scenario) -> DrawnPlay:
    fields = value.table(("name", "board", "routes"), ("on", "saps"))
    texts = by_agent(fields["routes"], scenario.level.agents_by_name)
    routes = {who: _read_route(text, scenario.agent(who)) for who, text in texts.items()}
    if not routes:
        fields["routes"].fail("is empty")
    is_on = "on" not in fields or fields["on"].flag()
    if is_on and "saps" in fields:
        fields["saps"].fail(
            "is only for a play that is off; those of one that is on stand in [[coaching]]"
        )
    items = fields["saps"].items("SAP") if "saps" in fields else []
    saps_while_off = tuple(
        replace(_read_coached(item, scenario, is_play_off=True), play=name) for item in items
    )
    return DrawnPlay(
        name, _read_start(fields["board"], scenario), FrozenMap(routes), is_on, saps_while_off
    )


def _read_route(
    value: FileValue, agent: Agent, longest: int = limits.ROUTE, may_turn: bool = False
) -> Route:
    route: list[Action] = []
    for part in value.text().strip().removesuffix(",").split(","):
        if not (run := _RUN.fullmatch(part.strip())) or not (count := int(run[1] or 1)):
            value.expected(_ROUTE)
        action = read_action(replace(value, raw=run[2]))
        if action not in agent.actions or (action.quarters and not may_turn):
            value.fail(f'"{agent.name}" has no step "{action}"')
        if len(route) + count > longest:
            value.fail(f"is longer than the limit of {longest:,} steps")
        route += [action] * count
    return tuple(route)


def coached_data(sap: Sap | Rule) -> dict[str, object]:
    """Return a rule or a hint as a `[[coaching]]` table."""
    if isinstance(sap, Rule):
        return {"agent": sap.agent, **rule_data(sap)}
    return {"agent": sap.agent, **sap_data(sap)} | ({"play": sap.play} if sap.play else {})


def _route_text(route: Route) -> str:
    return ", ".join(f"{count} {action}" for action, count in runs(route))


def play_data(play: DrawnPlay) -> dict[str, object]:
    """Return a play as a `[[plays]]` table. One that is off holds its own SAPs."""
    routes = {name: _route_text(route) for name, route in play.routes.items()}
    data: dict[str, object] = {
        "name": play.name,
        "board": picture_data(play.picture),
        "routes": routes,
    }
    saps_while_off = [coached_data(replace(sap, play="")) for sap in play.saps_while_off]
    return data if play.is_on else data | {"on": False, "saps": saps_while_off}


def drill_data(drill: Drill) -> dict[str, object]:
    """Return a drill as a `[[drills]]` table, or a way to win as its own."""
    data: dict[str, object] = {"name": drill.name, "board": picture_data(drill.picture)}
    if trick := drill.trick:
        routes = {"moves": trick.lead, "lap": trick.lap}
        data |= {
            "prey": trick.agent,
            **{key: _route_text(one) for key, one in routes.items() if one},
        }
    return data
