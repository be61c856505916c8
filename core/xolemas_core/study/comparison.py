"""Several teams on the same starts."""

from collections.abc import Sequence

from xolemas_core.game.arena import Arena, total
from xolemas_core.game.play import try_drills
from xolemas_core.game.slices import Slicer
from xolemas_core.game.streams import Purpose, stream
from xolemas_core.model import Scenario, Team
from xolemas_core.model.findings import Standing
from xolemas_core.study.intervals import rate_interval
from xolemas_core.study.starts import unseen_games

GAMES = 500


def compare(scenario: Scenario, teams: Sequence[Team], slicer: Slicer, seed: int = 0) -> list[Standing]:
    games = unseen_games(scenario, stream(seed, Purpose.PLAY), GAMES)
    results = [Arena(scenario, team, slicer=slicer).results(games) for team in teams]
    return [
        Standing(
            score=(score := total(own)),
            interval=rate_interval(score.wins, score.games),
            only_wins=int((own["caught"] > results[0]["caught"]).sum()),
            only_losses=int((own["caught"] < results[0]["caught"]).sum()),
            drills_won=sum(drill.caught for drill in try_drills(scenario, team, seed)),
        )
        for team, own in zip(teams, results, strict=True)
    ]
