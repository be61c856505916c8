"""An agent's repertoire: the tactics, moods, signals and patrol that coaching can give it."""

from dataclasses import replace

from xolemas_core.model import Agent, Brain, Level, Order, Scenario, Tactic, limits

_MOODS = "calm", "alert", "angry", "afraid", "tired"
_SIGNALS = "alarm", "help", "now", "back"


def possible_orders(level: Level, agent: Agent) -> list[Order]:
    """Return the orders that an agent can be coached in. One with tactics can take up any other."""
    return level.orders(replace(agent, tactics=tuple(Tactic)) if agent.tactics else agent)


def listed_orders(level: Level, agent: Agent) -> list[Order]:
    """Return the possible orders for a list: those repeated for each subject follow the others."""
    return sorted(
        possible_orders(level, agent),
        key=lambda order: (not isinstance(order.action, Tactic), bool(order.place or order.target)),
    )


def usable_tactics(level: Level, agent: Agent) -> list[Tactic]:
    """Return the tactics that make sense for an agent on a level, if it is given a patrol."""
    able = replace(agent, tactics=tuple(Tactic))
    return [one for one in Tactic if one is Tactic.PATROL or level.can_use(able, one)]


def possible_moods(agent: Agent) -> tuple[str, ...]:
    """Return an agent's moods, and then some that it could be given."""
    return tuple(dict.fromkeys((*agent.moods, *_MOODS)))[: limits.MOODS]


def possible_signals(level: Level) -> tuple[str, ...]:
    """Return a level's signals, and then some that it could be given."""
    return tuple(dict.fromkeys((*level.signals, *_SIGNALS)))[: limits.SIGNALS]


def able_to(level: Level, name: str, order: Order) -> Level:
    """Return a level on which an agent has the tactic, the signal and the mood of an order."""
    agent = level.agent(name)
    if isinstance(order.action, Tactic) and order.action not in agent.tactics:
        tactics = (one for one in Tactic if one in (*agent.tactics, order.action))
        agent = replace(agent, tactics=tuple(tactics))
    if order.signal not in ("", *agent.signals):
        agent = replace(agent, signals=(*agent.signals, order.signal))
    return with_mood(_with_agent(level, agent), name, order.become)


def with_mood(level: Level, name: str, mood: str) -> Level:
    """Return a level on which an agent has a mood. One that had none starts out calm."""
    agent = level.agent(name)
    if mood in ("", *agent.moods):
        return level
    return _with_agent(level, replace(agent, moods=moods_for(agent, (*agent.moods, mood))))


def moods_for(agent: Agent, wanted: tuple[str, ...]) -> tuple[str, ...]:
    """Return the moods that are wanted for an agent, led by calm if they are its first."""
    return tuple(dict.fromkeys((_MOODS[0], *wanted))) if wanted and not agent.moods else wanted


def signallers(level: Level, agent: Agent) -> list[Agent]:
    """Return the teammates that could raise a signal for an agent."""
    return [mate for mate in level.teammates(agent) if mate.brain is Brain.LEARN]


def able_to_hear(level: Level, name: str, signal: str) -> Level:
    """Return a level on which an agent's teammates can raise a signal."""
    if signal not in level.signals_for(level.agent(name)):
        for mate in signallers(level, level.agent(name)):
            signals = tuple(dict.fromkeys((*mate.signals, signal)))
            level = _with_agent(level, replace(mate, signals=signals))
    return level


def differ_only_in_repertoire(old: Scenario, new: Scenario) -> bool:
    """Return whether two scenarios are the same game, but for what their agents can be told."""

    def bare(scenario: Scenario) -> object:
        agents = (replace(a, tactics=(), moods=(), signals=(), patrol=()) for a in scenario.agents)
        kinds = [(agent.id, agent.is_tactical) for agent in scenario.agents]
        return scenario.with_level(agents=tuple(agents)).game_definition, kinds

    return bare(old) == bare(new)


def _with_agent(level: Level, agent: Agent) -> Level:
    """The repertoire of an agent that is like another is that one's."""
    if agent.like:
        agent = level.agent(agent.like).made_like(agent)
    return replace(level, agents=tuple(agent if a.name == agent.name else a for a in level.agents))
