"""Makes the agents of an imported level, with their looks and first rules."""

from collections.abc import Sequence
from dataclasses import replace

from xolemas_core.levels.design_reading import DesignReading
from xolemas_core.levels.layer_names import spaced
from xolemas_core.levels.level_object import ObjectForm
from xolemas_core.model import (
    ACTION_SETS,
    MAZE_SENSES,
    Agent,
    Brain,
    Conditions,
    Contact,
    Edges,
    Role,
    Rule,
    Scenario,
    Tactic,
    World,
    limits,
)
from xolemas_core.model.appearance import Appearance, Figure
from xolemas_core.model.level_design import DesignedCharacter

TRAITS = "start", "patrol", "speed", "sight", "sight_arc", "hearing"
"""The fields that an agent takes from a designed character."""
_CALL = "intruder!"
_CALM, _ALERT = "calm", "alert"
_FIGURES = {figure.value: figure for figure in Figure} | {
    word: figure
    for figure, words in (
        (Figure.GUARD, "sentry watchman police cop soldier"),
        (Figure.THIEF, "burglar robber intruder spy"),
        (Figure.GHOST, "blinky pinky inky clyde"),
        (Figure.ROBOT, "drone bot"),
        (Figure.DOG, "hound wolf"),
    )
    for word in words.split()
}


def new_agent(character: DesignedCharacter, world: World) -> Agent:
    """Return a learning hunter or a fleeing prey, with a designed character's traits."""
    finds_paths, is_hunter = world.edges is not Edges.OPEN, character.role is Role.HUNTER
    brain = Brain.LEARN if is_hunter else Brain.FLEE_PATH if finds_paths else Brain.FLEE
    traits = {trait: getattr(character, trait) for trait in TRAITS}
    agent = Agent(character.called, character.role, brain, actions=ACTION_SETS["4-way"], **traits)
    if is_hunter and finds_paths:
        return replace(agent, senses=MAZE_SENSES, tactics=tuple(Tactic))
    return agent


def as_guard(scenario: Scenario, name: str) -> Scenario:
    """Give a new hunter the rules by which it patrols, calls the others and gives chase."""
    calls = _CALL in scenario.level.signals or len(scenario.level.signals) < limits.SIGNALS
    guard = replace(
        scenario.agent(name), signals=(_CALL,) * calls, tells=calls, moods=(_CALM, _ALERT)
    )
    agents = tuple(guard if agent.name == name else agent for agent in scenario.agents)
    rules = scenario.coaching.rules + guard_rules(guard)
    return scenario.with_level(agents=agents).with_coaching(rules=rules)


def guard_rules(guard: Agent) -> tuple[Rule, ...]:
    """Return a guard's first rules. They leave it to learning how it gives chase."""
    seen, remembered = (
        Conditions(contact=frozenset({contact})) for contact in (Contact.SEEN, Contact.REMEMBERED)
    )
    chases, call = (Tactic.CHASE, Tactic.CUT_OFF, Tactic.AMBUSH), _CALL * (_CALL in guard.signals)
    return (
        Rule(guard.name, seen, chases, signal=call, become=_ALERT),
        Rule(guard.name, remembered, chases, become=_ALERT),
        Rule(guard.name, Conditions(), (Tactic.PATROL,), become=_CALM),
    )


def with_looks(
    scenario: Scenario, characters: Sequence[DesignedCharacter], reading: DesignReading
) -> Scenario:
    """Draw characters as their objects' sprites, or else as figures that suit their names."""
    from xolemas_core.levels.art.level_art import object_sprites  # it loads Pillow

    things = {character.called: reading.thing(character) for character in characters}
    has_sprites = any(thing.form is ObjectForm.SPRITE for thing in things.values())
    layout, attachments = reading.layout, scenario.attachments
    sprites = object_sprites(layout.file.path, layout.level_name) if has_sprites else {}
    for name, thing in things.items():
        words = spaced(f"{name} {thing.kind} {thing.layer}").split()
        figures = (_FIGURES.get(word.removesuffix("s")) for word in words)
        sprite = sprites.get(thing.id) or str(next(filter(None, figures), ""))
        if not attachments.appearance(name).sprite:
            look = Appearance(attachments.appearance(name).colour, sprite)
            attachments = attachments.with_appearance(name, look)
    return replace(scenario, attachments=attachments)
