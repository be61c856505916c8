"""Holds a team against the coaching, the plays and the drills."""

from collections.abc import Iterator

from xolemas_core.game.arena import Arena
from xolemas_core.game.courses import share_of_play
from xolemas_core.game.play import try_drills
from xolemas_core.game.streams import Purpose, stream
from xolemas_core.game.weighing import Scales
from xolemas_core.model import Scenario, Team
from xolemas_core.model.appraisal import SapReport
from xolemas_core.model.findings import Caution, Review
from xolemas_core.study.coaching_report import report_coaching


def review(scenario: Scenario, team: Team) -> Review:
    arena, state, report = Arena(scenario, team), stream(0, Purpose.PLAY), report_coaching(scenario, team)
    cautions = {one.sap.id: _caution(one) for one in report.saps if one.fault and one.sap.content in report.uses}
    # A contradiction explains more, so it replaces the others.
    cautions |= {caution.sap.id: caution for caution in _contradictory(scenario)}
    return Review(
        games=report.games,
        uses=report.uses,
        cautions=tuple(cautions[sap.id] for sap in scenario.coaching if sap.id in cautions),
        walked={play.name: share_of_play(arena, play, state) for play in scenario.active_plays},
        drills=dict(zip((drill.name for drill in scenario.drills), try_drills(scenario, team), strict=True)),
    )


def _caution(report: SapReport) -> Caution:
    if report.cancellations:
        return Caution(report.sap, "cancelled", f"{report.fault}. Mark it Must, or delete that learned card")
    return Caution(report.sap, "bypassed" if report.uses else "unused", report.fault)


def _contradictory(scenario: Scenario) -> Iterator[Caution]:
    for agent in scenario.coachable:
        if saps := scenario.coached_team.of(agent.name):
            scales = Scales(scenario, scenario.coached_team, agent.name)
            deciders = scales.decide(scales.boards([sap.situation for sap in saps])).deciders.tolist()
            for sap, place in zip(saps, deciders, strict=True):
                if saps[place].order != sap.order:
                    text = f"contradicts SAP {place + 1}, which wins even in this very situation"
                    yield Caution(sap, "contradictory", text)
