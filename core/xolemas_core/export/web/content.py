"""All that a page knows of its scenario. `resources/web/types.d.ts` describes each field."""

import hashlib
import json
from functools import cache, partial

from xolemas_core.coaching.level_transfer import transplanted
from xolemas_core.export.how_to import player_of
from xolemas_core.export.runtime_data import Data, describe
from xolemas_core.export.self_test_cases import SelfTestRecorder
from xolemas_core.export.web.difficulties import (
    as_played,
    difficulties_for,
    difficulty_note,
    saved_teams,
)
from xolemas_core.export.web.looks import PageLooks
from xolemas_core.export.web.thoughts import thought_words
from xolemas_core.files import recording
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import Agent, Level, Role, Scenario, Tactic, Team
from xolemas_core.model.level_stamp import level_stamp
from xolemas_core.model.objective_wording import (
    called,
    catch_word,
    hunters_goal_words,
    prey_goal_words,
    winner_words,
)
from xolemas_core.model.paces import PACES, USUAL_PACE, turns_a_step
from xolemas_core.model.player_wording import (
    goal_sentence,
    hazard_words,
    item_noun,
    loss_headline,
    marks_words,
)

_STARTS = 24
"""How many random starts a page has."""
_TURNS_OF_SELF_TEST = 150


def page_content(scenario: Scenario, team: Team, seed: int) -> tuple[Data, list[str]]:
    """Return a page's `Content`, and notes for its designer."""
    level, team = scenario.level, transplanted(scenario, team)
    made = {name: transplanted(scenario, one) for name, one in saved_teams(scenario).items()}
    shared, looks = as_played(scenario, team), PageLooks(scenario)
    # Hard is often the team as it was shared. A browser is quick enough without hierarchies.
    described = cache(partial(describe, seed=seed, has_hierarchies=False))
    data = described(*shared)
    self_test = SelfTestRecorder(*shared, seed)
    self_test.add_games(_TURNS_OF_SELF_TEST)
    difficulties = {
        role.value: [
            {"name": one.name, "words": one.words, "tempo": one.tempo}
            | _variant(one.scenario, one.team, described(one.scenario, one.team), data)
            for one in difficulties_for(role, scenario, team, made)
        ]
        for role in (Role.PREY, Role.HUNTER)
    }
    content = {
        "title": scenario.name or "A game",
        "key": _storage_key(scenario),
        "data": data,
        "shared": _variant(*shared, data, data),
        "difficulties": difficulties,
        "starts": _starts(*shared, seed),
        "characters": [_character(level, agent) for agent in level.agents],
        "played": level.agents.index(player_of(scenario)),
        "words": _level_words(level),
        "paces": list(PACES.items()),
        "usualPace": USUAL_PACE,
        "recordingFormat": recording.FORMAT,
        "looks": looks.gather(),
        "selfTest": self_test.record,
    }
    return content, [*looks.notes, difficulty_note(made)]


def _storage_key(scenario: Scenario) -> str:
    """Pages share a browser's storage, and must keep only games that fit their own level."""
    names = [agent.name for agent in scenario.agents]
    text = json.dumps([scenario.name, names, level_stamp(scenario.level, "")])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _variant(scenario: Scenario, team: Team, data: Data, base: Data) -> Data:
    """Only what differs from the base is kept, as the map and the cards are most of the data."""
    agents = [
        _changes(own, usual) for own, usual in zip(data["agents"], base["agents"], strict=True)
    ]
    return {
        "changes": _changes(data, base) | {"agents": agents},
        "phrasebooks": thought_words(scenario, team),
        "signalsHeeded": [_signals_heeded(scenario, agent) for agent in scenario.agents],
    }


def _changes(data: Data, base: Data) -> Data:
    return {key: value for key, value in data.items() if value != base[key]}


def _signals_heeded(scenario: Scenario, agent: Agent) -> Data:
    """The numbers of the signals that a hunter takes notice of, and of those that it runs from."""
    level, rules = scenario.level, scenario.rules_for(agent.name)
    noticed = {signal for rule in rules for signal in rule.when.heard} | {*level.audible(agent)}
    feared = {one for rule in rules if Tactic.KEEP_AWAY in rule.actions for one in rule.when.heard}
    return {
        key: sorted(map(level.signals.index, signals)) if agent.side is Role.HUNTER else []
        for key, signals in (("noticed", noticed), ("feared", feared))
    }


def _starts(scenario: Scenario, team: Team, seed: int) -> list[list[list[int | str]]]:
    """Each is as fair to a person as those of Play mode."""
    count = _STARTS if any(agent.start is None for agent in scenario.agents) else 1
    games = (SteppedGame.fair(scenario, team, seed + number).game for number in range(count))
    boards = dict.fromkeys(game.trace[0] for game in games)
    poses = ([board[agent.name] for agent in scenario.agents] for board in boards)
    return [[[x, y, facing.name] for x, y, facing in start] for start in poses]


def _character(level: Level, agent: Agent) -> Data:
    is_playable = agent.role is not Role.BYSTANDER
    return {
        "name": agent.name,
        "called": called(agent.name),
        "role": agent.role.value,
        "side": agent.side.value,
        "actions": [action.value for action in agent.actions],
        "bodies": [sorted(body) for body in agent.shape.bodies],
        "boxes": agent.shape.boxes,
        "isObstacle": agent.is_obstacle,
        "isFixed": agent.is_fixed,
        "canTurn": agent.can_turn,
        "sight": agent.sight or 0,
        "arc": agent.sight_arc,
        "hearing": agent.hearing,
        "bolts": agent.bolts * agent.does_bolt,
        "moods": agent.moods,
        "turnsAStep": turns_a_step(agent),
        "goal": goal_sentence(level, agent) if is_playable else "",
        "marks": marks_words(level, agent) if is_playable else "",
        "loss": loss_headline(level, agent.role is Role.PREY),
    }


def _level_words(level: Level) -> Data:
    winner, reach = winner_words(level), level.prey_wins.reach if level.prey_wins else ""
    aims = f"The hunters must {hunters_goal_words(level)}."
    return {
        "aims": f"{aims} To win, {winner} must {prey_goal_words(level)}."
        if level.prey_wins
        else aims,
        "caught": catch_word(level),
        "winner": winner,
        "reach": reach and called(reach),
        "item": item_noun(level, 1),
        "items": item_noun(level, 2),
        "signals": level.signals,
        "hazards": hazard_words(level),
    }
