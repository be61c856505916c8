"""`xolemas solve`."""

from xolemas.cli.options import JsonOption, ScenarioArgument, SeedOption, read_scenario
from xolemas.cli.terminal import load_engine, progress_bar, remark, say, say_json
from xolemas_core.model.errors import blaming
from xolemas_core.model.rule_remarks import ignored_rules_remark


def solve(name: ScenarioArgument, seed: SeedOption = None, json: JsonOption = False) -> None:
    """Work out the best possible play of a small game, to tell an unwinnable level from a weak
    team.
    """
    scenario = read_scenario(name)
    load_engine()
    from xolemas_core.game.solver import solve as search

    with blaming(name), progress_bar("Solving", None):
        solution = search(scenario)
    if json:
        say_json(solution._asdict())
    else:
        say(
            f"{scenario.name}: {solution.told(scenario.level)}",
            f"Starts: {solution.starts:,}. States searched: {solution.states:,}.",
        )
    remark(*filter(None, [ignored_rules_remark(scenario)]), json=json)
