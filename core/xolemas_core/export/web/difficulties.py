"""What Easy, Normal and Hard are on a page."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from xolemas_core.model import Agent, Brain, Role, Scenario, Team
from xolemas_core.model.compared_player import with_stand_ins
from xolemas_core.model.wording import listed, percent

HESITATION = {"easy": 0.35, "normal": 0.15, "hard": 0.0}
"""The share of their choices that opponents let go by, where the designer made no team."""
_TEMPO = {"easy": 0.7, "normal": 1.0, "hard": 1.4}
"""How fast the clock runs, where no opponent ever moves."""
_TEMPO_WORDS = {"easy": "slowly", "normal": "at its usual rate", "hard": "fast"}


class Difficulty(NamedTuple):
    """One choice of difficulty, as a game that the engine could play."""

    name: str
    words: str
    scenario: Scenario
    """With its stand-ins, and with each agent's hesitation."""
    team: Team
    tempo: float = 1.0


def saved_teams(scenario: Scenario) -> dict[str, Team]:
    """Return the newest team that the difficulty dial has saved for each difficulty."""
    return {
        level: team
        for name, team in scenario.attachments.teams.items()
        for level in HESITATION
        if name.partition(",")[0].lower() == level
    }


def as_played(scenario: Scenario, team: Team) -> tuple[Scenario, Team]:
    """Return a scenario as Play mode has it. The team's hesitation moves to the scenario."""
    played = with_stand_ins(scenario, team).played_by(team)
    return played, replace(team, hesitate=Team().hesitate)


def difficulties_for(
    role: Role, scenario: Scenario, team: Team, made: Mapping[str, Team]
) -> list[Difficulty]:
    """Return the choices of somebody who plays a hunter or a prey.

    `made` has the designer's teams, whose flaws are the hunters', and so serve only a prey.
    """
    made = made if role is Role.PREY else {}
    choices = [
        Difficulty(level, f"the designer's {level} team.", *as_played(scenario, made[level]))
        if level in made
        else _weakened(level, role, *as_played(scenario, team))
        for level in HESITATION
    ]
    if "hard" in made and team not in made.values():
        words = "the team as it was shared."
        choices.append(Difficulty("original", words, *as_played(scenario, team)))
    return choices


def difficulty_note(made: Mapping[str, Team]) -> str:
    """Tell the designer what a visitor plays against."""
    own = [level.title() for level in HESITATION if level in made]
    rest = [level for level, share in HESITATION.items() if share and level not in made]
    shares = listed([f"{percent(HESITATION[one])} on {one.title()}" for one in rest])
    sentences = (
        own and f"Visitors play against your saved team{'s' * (len(own) > 1)} on {listed(own)}.",
        "hard" not in made and "On Hard, visitors play against this team as it is.",
        rest and f"To be easier, your team misses some of its moves: {shares}.",
    )
    return " ".join(sentence for sentence in sentences if sentence)


def _weakened(level: str, role: Role, scenario: Scenario, team: Team) -> Difficulty:
    share = HESITATION[level]
    slowed = {
        agent.name: replace(agent, hesitate=agent.hesitate + share * (1 - agent.hesitate))
        for agent in scenario.agents
        if _opposes(agent, role)
    }
    if not slowed:
        words = f"the clock runs {_TEMPO_WORDS[level]}."
        return Difficulty(level, words, scenario, team, _TEMPO[level])
    agents = tuple(slowed.get(agent.name, agent) for agent in scenario.agents)
    words = f"they are slow to react, and miss {percent(share)} of their moves."
    return Difficulty(
        level,
        words if share else "they play at full strength.",
        scenario.with_level(agents=agents),
        team,
    )


def _opposes(agent: Agent, role: Role) -> bool:
    is_against = agent.side is (Role.HUNTER if role is Role.PREY else Role.PREY)
    return is_against and agent.can_move and agent.brain is not Brain.STILL
