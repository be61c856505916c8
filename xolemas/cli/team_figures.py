"""What several commands say of a team: its scores as JSON, and how to train it for a player."""

from pathlib import Path

from xolemas.cli.terminal import command_line
from xolemas_core.model import LearnerKind, Scenario, Score, Team
from xolemas_core.model.readiness import VariedTrial, needs_training
from xolemas_core.study.confidence_intervals import Interval


def training_advice(name: str, scenario: Scenario, team: Team, path: Path | None) -> list[str]:
    """Return the command that trains a team for a player, if it needs that."""
    if not (path and needs_training(scenario, team)):
        return []
    words = ["learn", name, "--from", str(path), "--set", "opponents=varied"]
    words += ["--learner", "guided"] * (scenario.settings.learner is LearnerKind.PAPER)
    return [f"To train it for a player: {command_line(*words)} -o TEAM"]


def readiness_data(team: Team, trial: VariedTrial | None) -> dict[str, object]:
    """Return `learned_against` and `varied`, as the fields of --json."""
    varied = trial and {
        **evaluation_data(trial.score, trial.interval),
        "tricks": {brain.value: score.rate for brain, score in trial.tricks},
    }
    return {"learned_against": team.learned_against, "varied": varied}


def evaluation_data(score: Score, interval: Interval) -> dict[str, object]:
    """Return a score and its interval as the fields of --json."""
    rates = {"caught_rate": score.rate, "caught_low": interval[0], "caught_high": interval[1]}
    return {
        **rates,
        "mean_turns": score.mean_turns,
        "games": score.games,
        "prey_win_rate": score.prey_rate,
    }
