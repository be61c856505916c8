"""The part of an export's how-to that is about this very team."""

from xolemas_core.files.json_text import dumps
from xolemas_core.game.rule_packing import rules_in_play
from xolemas_core.model import Agent, Brain, Edges, Level, Scenario, Team
from xolemas_core.model.objective_wording import hunters_goal_words, prey_goal_words
from xolemas_core.model.readiness import (
    TRAIN_FOR_A_PLAYER,
    knows_one_game,
    needs_training,
    one_game_note,
)
from xolemas_core.model.rule_wording import rule_sentences
from xolemas_core.model.team_fit import team_notes
from xolemas_core.model.wording import counted

_EDGES = {
    Edges.WALLS: "Its edges are walls.",
    Edges.WRAP: "A step over an edge comes in at the other side.",
    Edges.OPEN: "It has no edges.",
}


def _mover(level: Level, agent: Agent, team: Team, has_rules: bool) -> str:
    if agent.brain is Brain.CAPTURED:
        return f"the double {dumps(agent.double)}, which is a captured brain"
    if (owner := level.playbook_owner(agent)) is not agent:
        return f"the playbook of {dumps(owner.name)}"
    if has_rules:
        return "its rules, and then the team" if team.of(agent.name) else "its rules"
    if agent.brain is Brain.LEARN:
        return "the team" if team.of(agent.name) else "nothing yet: it stands still"
    return f"the brain {agent.brain}"


def rules_in_words(scenario: Scenario, agent: Agent) -> list[str]:
    """Return an agent's rules, in the order in which a runtime numbers them."""
    return list(rule_sentences(scenario.level, rules_in_play(scenario, agent)))


def _agent_lines(scenario: Scenario, team: Team, agent: Agent) -> list[str]:
    has_own = any(rule.agent == agent.name for rule in rules_in_play(scenario, agent))
    sentences = rules_in_words(scenario, agent) if has_own else []
    mover = _mover(scenario.level, agent, team, has_own)
    return [
        f"{dumps(agent.name)}, a {agent.role}, is moved by {mover}",
        *([] if agent.reverses else ["  It does not step straight back"]),
        *([f"  It bolts from a hunter within {counted(agent.bolts, 'step')}"] * agent.does_bolt),
        *([f"  Moods: {', '.join(map(dumps, agent.moods))}"] if agent.moods else []),
        *(f"  Rule {number}: {dumps(text)}" for number, text in enumerate(sentences, 1)),
    ]


def _objective_lines(level: Level) -> list[str]:
    """Zones, items and what the sides play for, on a level that has any."""
    lines = [
        f"Zone {dumps(name)}: {width} by {height} cells from [{x}, {y}]"
        for name, (x, y, width, height) in ((zone.name, zone.area) for zone in level.zones)
    ]
    for group in level.items:
        lasts = counted(group.lasts, "turn") if group.lasts else "the rest of the game"
        signal = f"; taking one puts up {dumps(group.signal)} for {lasts}" if group.signal else ""
        lines.append(f"Items {dumps(group.kind)}: {len(group.cells):,}{signal}")
    if level.has_objectives:
        lines.append(f"The hunters play to: {dumps(hunters_goal_words(level))}")
        lines.append(f"The prey play to: {dumps(prey_goal_words(level))}")
    return ["", *lines] if lines else []


def _one_game_paragraph(scenario: Scenario, team: Team) -> str:
    if not knows_one_game(team):
        return ""
    remedy = (
        f" In XOLEMAS, choose Learning > {TRAIN_FOR_A_PLAYER}, or run `xolemas learn` with "
        "`--from TEAM --learner guided --set opponents=varied`. Then export it again."
    )
    return f"\n**{one_game_note(scenario.level)}**{remedy * needs_training(scenario, team)}\n"


def summary(scenario: Scenario, team: Team, title: str) -> str:
    """Return who moves whom, and on what map. Names are quoted as code, so that they stay text."""
    world, source = scenario.world, scenario.attachments.source
    lines = [f"Scenario: {dumps(scenario.name)}", *([f"Team: {dumps(title)}"] if title else []), ""]
    played = scenario.played_by(team)
    lines += [line for agent in played.agents for line in _agent_lines(played, team, agent)]
    lines += _objective_lines(scenario.level)
    lines += ["", *map(dumps, notes)] if title and (notes := team_notes(scenario, team)) else []
    width, height = source.tile if source else (1, 1)
    scale = (
        f"A cell is {width} by {height} pixels."
        if width * height > 1
        else "A cell is one unit, so scale by your tile size."
    )
    ground = _EDGES[world.edges] + " It has slow ground." * (world.slowest > 1)
    return (
        "This export holds:\n\n"
        + "".join(f"    {line}".rstrip() + "\n" for line in lines)
        + f"\nThe map is {world.width} by {world.height} cells. {ground} {scale}\n"
        + _one_game_paragraph(scenario, team)
    )
