"""Holds a team against the coaching, the plays and the drills."""

from collections.abc import Iterator

from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.game.drawn_routes import share_of_play
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.kernels.codes import NONE
from xolemas_core.model import Scenario, Team
from xolemas_core.model.study_results import SapWarning, TeamReview
from xolemas_core.model.team_report import SapReport
from xolemas_core.study.coaching_report import report_coaching
from xolemas_core.study.drill_scores import drill_scores


def review(scenario: Scenario, team: Team) -> TeamReview:
    """Return how a team keeps to the coaching, walks the plays and does in the drills."""
    packed = PackedScenario(scenario, team)
    state = stream(0, StreamPurpose.PLAY)
    report = report_coaching(scenario, team)
    warnings = {
        one.sap.id: _warning(scenario, one)
        for one in report.saps
        if one.fault and one.sap.content in report.uses
    }
    # A contradiction explains more, so it replaces the others.
    warnings |= {warning.sap.id: warning for warning in _contradictory(scenario)}
    return TeamReview(
        games=report.games,
        uses=report.uses,
        warnings=tuple(warnings[sap.id] for sap in scenario.coaching.saps if sap.id in warnings),
        walked={
            play.name: share_of_play(packed, play, state) for play in scenario.coaching.active_plays
        },
        drills=dict(
            zip(
                (drill.name for drill in scenario.coaching.drills),
                drill_scores(scenario, team),
                strict=True,
            )
        ),
    )


def _warning(scenario: Scenario, report: SapReport) -> SapWarning:
    if report.cancellations:
        remedy = (
            "Make it a rule" if scenario.agent(report.sap.agent).is_tactical else "Mark it Must"
        )
        return SapWarning(
            report.sap, "cancelled", f"{report.fault}. {remedy}, or delete that learned card"
        )
    return SapWarning(report.sap, "bypassed" if report.uses else "unused", report.fault)


def _contradictory(scenario: Scenario) -> Iterator[SapWarning]:
    for agent in scenario.level.coachable:
        if saps := scenario.coaching.team.of(agent.name):
            probe = DecisionProbe(scenario, scenario.coaching.team, agent.name)
            boards = probe.decide(probe.boards([sap.situation for sap in saps]))
            rules = scenario.rules_for(agent.name)
            held = boards.minds["rule"].tolist() if rules else [NONE] * len(saps)
            for sap, place, rule in zip(saps, boards.deciders.tolist(), held, strict=True):
                if rule != NONE and sap.action not in rules[rule].actions:
                    text = f"gives way to rule {rule + 1}, which holds even in this very situation"
                    yield SapWarning(sap, "contradictory", text)
                elif place != NONE and probe.saps[place].order != sap.order:
                    text = f"contradicts hint {place + 1}, which wins even in this very situation"
                    yield SapWarning(sap, "contradictory", text)
