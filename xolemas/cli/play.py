"""`xolemas play`."""

from collections import defaultdict

from rich.table import Table

from xolemas.cli.options import (
    BrainOption,
    JsonOption,
    ScenarioArgument,
    SeedOption,
    TeamOption,
    moved_here,
    read_scenario_and_team,
    tell_team_notes,
)
from xolemas.cli.terminal import load_engine, plain, say, say_json
from xolemas_core.files.recording import recording_data
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import Fitness, Recording, Scenario
from xolemas_core.model.errors import blaming
from xolemas_core.model.objective_wording import catch_word, outcome_words, pickup_data
from xolemas_core.model.pickups import pickups


def play(
    name: ScenarioArgument,
    team_file: TeamOption = None,
    brains: BrainOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Play one game, and print its moves."""
    scenario, team = read_scenario_and_team(name, brains, team_file)
    seed = pick_seed(seed)
    load_engine()
    from xolemas_core.game.playing_teams import play as play_game

    with blaming(name):
        recording = play_game(scenario, team and moved_here(scenario, team), seed)
    if json:
        more = {
            **({"taken": pickup_data(scenario.level, recording)} if scenario.level.items else {}),
            "fitness_measure": Fitness.MANHATTAN,
            **({"seed": seed} if scenario.level.has_chance else {}),
        }
        say_json(
            recording_data(recording) | more | tell_team_notes(team_file, scenario, team, json)
        )
        return
    say(_moves(scenario, recording))
    if recording.stuck_at is not None:
        say(f"From turn {recording.stuck_at} on, the game only repeats itself.")
    if needed := scenario.level.items_needed:
        taken = len(pickups(scenario.level, recording))
        say(f"Items taken: {taken:,}, of {needed:,} that the prey need.")
    outcome = outcome_words(scenario.level, recording.outcome)
    fitness = f"fitness {recording.fitness:,} ({Fitness.MANHATTAN.meaning})"
    say(
        f"{scenario.name}: {outcome}; "
        f"{fitness}{f'; seed {seed}' if scenario.level.has_chance else ''}."
    )
    tell_team_notes(team_file, scenario, team, json)


def _moves(scenario: Scenario, recording: Recording) -> Table:
    agents = [agent for agent in scenario.agents if not agent.is_obstacle]
    table = Table("Turn", box=None, pad_edge=False)
    for agent in agents:
        table.add_column(plain(agent.name))
    taken = defaultdict[int, list[str]](list)
    for pickup in pickups(scenario.level, recording):
        taken[pickup.turn].append(scenario.level.all_items[pickup.item].group.kind)
    if taken:
        table.add_column("Taken")
    for turn, board in enumerate(recording.trace[: (recording.stuck_at or recording.turns) + 1]):
        chosen, cells = recording.actions[turn - 1] if turn else {}, []
        for agent in agents:
            pose = board.get(agent.name)
            place = (
                f"[{pose.x}, {pose.y}{f', {pose.facing.name}' if agent.can_turn else ''}]"
                if pose
                else catch_word(scenario.level)
            )
            cells.append(plain(f"{chosen.get(agent.name, ''):<5} {place}"))
        cells += [plain(", ".join(taken[turn]))] if turn in taken else []
        table.add_row(str(turn), *cells)
    return table
