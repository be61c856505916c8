"""Which opponent a figure is about, in a designer's words."""

from xolemas_core.model.agent import PREY_KINDS, Role
from xolemas_core.model.catalogue import Brain
from xolemas_core.model.level import Level
from xolemas_core.model.scenario import Scenario
from xolemas_core.model.settings import LearnerKind, Opponents
from xolemas_core.model.stakes import leading_prey

ONE_GAME = "in this one game"
CHOICE_WORDS = {
    Opponents.SCENARIO: "This prey",
    Opponents.VARIED: "All kinds of prey",
    Opponents.PERFECT: "A perfect player",
}
"""The values of the setting `opponents`, to follow "Learn against"."""

_ALL_KINDS = "all kinds of prey"
_HABITS = {
    Brain.LEARN: "learns",
    Brain.STILL: "stands still",
    Brain.FLEE: "flees",
    Brain.FLEE_PATH: "flees",
    Brain.CHASE: "chases",
    Brain.CHASE_PATH: "chases",
    Brain.RANDOM: "moves at random",
    Brain.STRAIGHT: "runs straight on",
    Brain.ERRAND: "roams",
    Brain.CUNNING: "avoids traps",
    Brain.CAPTURED: "copies a player",
    Brain.SEEK: "plays to win",
    Brain.LAPS: "runs laps",
}


def prey_with(*brains: Brain) -> str:
    """Return what to call prey that have these brains: "a prey that flees"."""
    first, *others = dict.fromkeys(_HABITS[brain] for brain in brains)
    if not others:
        return f"a prey that {first}"
    return _ALL_KINDS if set(PREY_KINDS) <= set(brains) else "several kinds of prey"


def habit_words(*brains: Brain) -> str:
    """Return what the prey of one game do, for a narrow space: "this time the prey flees"."""
    first, *others = dict.fromkeys(_HABITS[brain] for brain in brains)
    return "several kinds of prey" if others else f"this time the prey {first}"


def own_games_words(level: Level) -> str:
    """Return whom a level's own games are against: "against a prey that flees, from anywhere"."""
    if not level.has_chance:
        return ONE_GAME
    is_anywhere = any(prey.start is None for prey in level.agents_with_role(Role.PREY))
    return f"against {own_prey_words(level)}" + ", from anywhere" * is_anywhere


def varied_games_words(level: Level) -> str:
    """Return whom varied games are against, and from where."""
    return f"against {varied_prey_words(level)}, from anywhere"


def varied_prey_words(level: Level) -> str:
    """Return the prey of varied games. Prey that learn, or play for a goal, are not mixed."""
    if level.prey_wins and not level.learning_prey:
        return prey_with(Brain.SEEK)
    is_own = level.learning_prey or level.pen
    return own_prey_words(level) if is_own else _ALL_KINDS


def learning_games_words(scenario: Scenario) -> str:
    """Return whom a learner's score is against. Where prey learn, it is of their games."""
    is_own = scenario.opponents is Opponents.SCENARIO or scenario.level.learning_prey
    return (own_games_words if is_own else varied_games_words)(scenario.level)


def unseen_starts_words(scenario: Scenario) -> str:
    """Return what to call the starts on which teams are held against each other."""
    return "starts" if scenario.has_varied_games else "starts within two cells of the usual one"


def idle_opponents_remark(scenario: Scenario) -> str:
    """Say why the setting `opponents` has no effect, if it has none."""
    if not scenario.level.learning_hunters:
        return "No hunter learns here, so the choice of opponents has no effect."
    if scenario.settings.learner is LearnerKind.PAPER:
        return "The paper's learner only learns against this prey. The guided one can meet others."
    return ""


def own_prey_words(level: Level) -> str:
    """Return what to call a level's own prey: "a prey that flees"."""
    return prey_with(*(brain for prey in leading_prey(level) for brain in prey.brains))
