"""The part of an export's how-to that is about this very team."""

from xolemas_core.export.targets import is_exported
from xolemas_core.files.json_text import dumps
from xolemas_core.game.rule_packing import rules_in_play
from xolemas_core.model import Agent, Brain, Edges, Scenario, Team
from xolemas_core.model.rule_wording import rule_sentences
from xolemas_core.model.team_fit import team_notes

_EDGES = {
    Edges.WALLS: "Its edges are walls.",
    Edges.WRAP: "A step over an edge comes in at the other side.",
    Edges.OPEN: "It has no edges.",
}


def _mover(agent: Agent, team: Team, has_rules: bool) -> str:
    if agent.brain is Brain.CAPTURED:
        return f"the double {dumps(agent.double)}, which is a captured brain"
    if has_rules:
        return "its rules, and then the team" if team.of(agent.name) else "its rules"
    if agent.brain is Brain.LEARN:
        return "the team" if team.of(agent.name) else "nothing yet: it stands still"
    return f"the brain {agent.brain}" if is_exported(agent) else "your game or your player"


def _agent_lines(scenario: Scenario, team: Team, agent: Agent) -> list[str]:
    """The rules have the numbers that a runtime gives for the rule in force."""
    sentences = rule_sentences(scenario.level, rules_in_play(scenario, agent))
    mover = _mover(agent, team, bool(sentences))
    return [
        f"{dumps(agent.name)}, a {agent.role}, is moved by {mover}",
        *([f"  Moods: {', '.join(map(dumps, agent.moods))}"] if agent.moods else []),
        *(f"  Rule {number}: {dumps(text)}" for number, text in enumerate(sentences, 1)),
    ]


def summary(scenario: Scenario, team: Team, title: str) -> str:
    """Return who moves whom, and on what map. Names are quoted as code, so that they stay text."""
    world, source = scenario.world, scenario.attachments.source
    lines = [f"Scenario: {dumps(scenario.name)}", *([f"Team: {dumps(title)}"] if title else []), ""]
    played = scenario.played_by(team)
    lines += [line for agent in played.agents for line in _agent_lines(played, team, agent)]
    lines += ["", *map(dumps, notes)] if title and (notes := team_notes(scenario, team)) else []
    width, height = source.tile if source else (1, 1)
    scale = (
        f"A cell is {width} by {height} pixels."
        if width * height > 1
        else "A cell is one unit, so scale by your tile size."
    )
    return (
        "This export holds:\n\n"
        + "".join(f"    {line}".rstrip() + "\n" for line in lines)
        + f"\nThe map is {world.width} by {world.height} cells. {_EDGES[world.edges]} {scale}\n"
    )
