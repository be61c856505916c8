"""The ways for each side to win, as the ends of sentences, each with the edit that chooses it."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from xolemas.session.editing.zone_edits import with_new_exit, with_new_pen, with_reach
from xolemas_core.model import Goal, InputError, Level, PreyObjective, Scenario
from xolemas_core.model.objective_wording import called
from xolemas_core.model.objectives import ALL

Edit = Callable[[Scenario], Scenario]


class GoalOption(NamedTuple):
    """One entry of a list in the goal's form."""

    words: str
    edit: Edit
    is_chosen: bool = False


def hunters_options(level: Level) -> list[GoalOption]:
    """Return what can follow "Hunters". Herding on a level without a pen can make one."""
    ways = [("touching the prey", Goal.KILL, ""), ("hemming the prey in", Goal.IMMOBILISE, "")]
    ways += [(f"herding into {called(name)}", Goal.HERD, name) for name in level.zones_by_name]
    options = [
        GoalOption(
            f"win by {words}",
            partial(Scenario.with_level, goal=goal, pen=pen),
            (level.goal, level.pen) == (goal, pen),
        )
        for words, goal, pen in ways
    ]
    return options + [GoalOption("win by herding into a new pen", with_new_pen)] * (not level.pen)


def prey_options(level: Level) -> list[GoalOption]:
    """Return what can follow "Prey": lasting, collecting, or only reaching something."""
    collect, reach = level.prey_wins or PreyObjective()
    total = len(level.all_items)
    half, every = (total + 1) // 2, f"{total:,}" if total > 2 else "items"
    is_some = collect not in (0, ALL)
    options = [
        GoalOption(
            "lasting to the end", partial(Scenario.with_level, prey_wins=None), not level.prey_wins
        ),
        GoalOption(f"collecting all {every}", partial(with_collect, collect=ALL), collect == ALL),
        GoalOption(
            "collecting some",
            partial(with_collect, collect=collect if is_some else half),
            is_some,
        ),
        *(
            GoalOption(words, partial(_only, edit), is_chosen and not collect)
            for words, edit, is_chosen in _reaching(level, reach)
        ),
    ]
    return [option._replace(words=f"win by {option.words}") for option in options]


def afterwards_options(level: Level) -> list[GoalOption]:
    """Return what prey that collect can have to do afterwards."""
    reach = level.prey_wins.reach if level.prey_wins else ""
    return [
        GoalOption("and nothing more", partial(with_reach, name=""), not reach),
        *(option._replace(words=f"then {option.words}") for option in _reaching(level, reach)),
    ]


def with_collect(scenario: Scenario, collect: int | Literal["all"]) -> Scenario:
    """Set how many items the prey must take to win."""
    if not scenario.level.all_items:
        raise InputError("there is nothing to collect yet, so put some items down first")
    objective = scenario.level.prey_wins or PreyObjective()
    return scenario.with_level(prey_wins=objective._replace(collect=collect))


def _reaching(level: Level, reach: str) -> list[GoalOption]:
    options = [
        GoalOption(
            f"{'reaching' if name in level.zones_by_name else 'touching'} {called(name)}",
            partial(with_reach, name=name),
            name == reach,
        )
        for name in level.reachable
    ]
    if reach not in level.zones_by_name:
        options.insert(len(level.zones), GoalOption("reaching a new exit", with_new_exit))
    return options


def _only(edit: Edit, scenario: Scenario) -> Scenario:
    return edit(scenario.with_level(prey_wins=None))
