"""Plain names and one-line explanations of brains, senses and tactics, as the window shows them."""

from xolemas_core.model.catalogue import Brain, Sense, Tactic

_BRAINS = {
    Brain.LEARN: ("Learns", "It obeys your rules, and learns the rest."),
    Brain.STILL: ("Stands still", "It never moves."),
    Brain.FLEE: ("Flees blindly", "It goes straight away from the hunters, even into a corner."),
    Brain.CHASE: ("Chases blindly", "It goes straight at the prey, and gets stuck at walls."),
    Brain.FLEE_PATH: ("Flees by the paths", "It flees, and knows the ways past the walls."),
    Brain.CHASE_PATH: ("Chases by the paths", "It takes the shortest way to the prey."),
    Brain.RANDOM: ("Wanders", "It takes any step, at random."),
    Brain.STRAIGHT: ("Goes straight on", "It keeps its direction until it bumps into something."),
    Brain.ERRAND: ("Roams", "It walks from place to place."),
    Brain.CUNNING: ("Cunning", "It flees to where it has the most room left."),
    Brain.MIXED: ("Differs in each game", "In each game it behaves in another of the ways below."),
    Brain.CAPTURED: ("A player's double", "It copies the style of somebody who played it."),
    Brain.SEEK: ("Goes for the goal", "It tries to win, and avoids the hunters on the way."),
    Brain.LAPS: ("Does laps", "It circles one block of walls, again and again."),
}
_SENSES = {
    Sense.OFFSETS: ("positions", "Where everybody stands. This ties a team to its level."),
    Sense.PATHS: ("distances", "How many steps away the prey and its teammates are."),
    Sense.SIDES: ("sides", "Whether a teammate comes at the prey from the same side."),
    Sense.WALLS: ("walls", "The walls next to it, and how many ways out the prey has."),
    Sense.SIGHT: ("line of sight", "Whether there is a clear line to the prey."),
    Sense.SIGNALS: ("signals", "The signals that its teammates raise."),
}
_TACTICS = {
    Tactic.CHASE: "Take the shortest path to the prey, or search if it has lost it.",
    Tactic.CHASE: "Take the shortest way to the prey, or search if it does not know where that is.",
    Tactic.HOLD: "Stay a few steps from the prey, neither nearer nor further.",
    Tactic.PATROL: "Walk the patrol from point to point, again and again.",
    Tactic.CIRCLE: "Take a place on a ring around the prey.",
    Tactic.FOLLOW: "Stay within some steps of another character, and out of its way.",
    Tactic.GUARD: "Stand between the prey and a character, a place, a zone or a kind of item.",
}


def tactic_explanation(tactic: Tactic) -> str:
    """Return what a tactic does, in one sentence."""
    return _TACTICS.get(tactic, tactic.meaning)


def brain_words(brain: Brain) -> tuple[str, str]:
    """Return a brain's name and explanation: those of the catalogue, unless plainer ones exist."""
    return _BRAINS.get(brain, (brain.value, brain.meaning))


def brain_name(brain: Brain) -> str:
    """Return what the window calls a brain."""
    return brain_words(brain)[0]


def sense_words(sense: Sense) -> tuple[str, str]:
    """Return a sense's name and explanation, as `brain_words` does for a brain."""
    return _SENSES.get(sense, (sense.value, sense.meaning))
