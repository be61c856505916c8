"""What Play mode says of the team that the player is up against."""

from xolemas.session.kept_teams import KeptTeam
from xolemas.session.play.game_words import team_words
from xolemas.session.playback.narration import doing_words
from xolemas.session.playback.replay import Replay
from xolemas.session.team_selection import BEST, COACHING, title_of
from xolemas_core.model import Action, Agent, Role, Scenario
from xolemas_core.model.compared_player import idle_agents
from xolemas_core.model.scoreboard import PRACTISED_TEAM

_WAITING_TURNS = 3
_DESCRIPTIONS: dict[str | KeptTeam, str] = {
    BEST: "The best team that learning has found so far.",
    COACHING: "They have not learned yet. Press Learn, and you will play against the result.",
    PRACTISED_TEAM: "They have practised against the games that were played.",
}


def _learning_others(scenario: Scenario, played: Agent) -> list[Agent]:
    return [agent for agent in scenario.level.coachable if agent.name != played.name]


def team_option_words(scenario: Scenario, played: Agent, option: str | KeptTeam) -> str:
    """Return a team's name in the list of opponents. One without cards is named by what it does."""
    level, others = scenario.level, _learning_others(scenario, played)
    idle = idle_agents(scenario, scenario.coaching.team)
    if option != COACHING or any(agent not in idle for agent in others):
        return team_words(level, played.name, title_of(option))
    if not others:
        return "Their own brains"
    if others[0].role is Role.PREY:
        return "Prey that seek" if level.prey_wins else "Prey that just flee"
    return "Hunters that just herd" if level.pen else "Hunters that just chase"


def team_description(scenario: Scenario, played: Agent, option: str | KeptTeam) -> str:
    """Return a sentence on where a team comes from, or nothing if it moves no other character."""
    if not _learning_others(scenario, played):
        return ""
    return _DESCRIPTIONS.get(option, "This team was saved or made earlier.")


def opponent_activity(replay: Replay, agent: Agent, turn: int) -> str:
    """Return an opponent's tactic in words, or "waiting" if it has chosen to stay for a while."""
    game = replay.game
    choices = [
        game.latest_choice(agent.name, max(turn - n, 0)) for n in range(1, _WAITING_TURNS + 1)
    ]
    is_staying = all(game.actions[one].get(agent.name) is Action.STAY for one in choices)
    return "waiting" if is_staying else doing_words(replay, agent, choices[0])
