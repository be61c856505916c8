"""Why an agent makes its move: the rule that holds, the SAP that wins, and the runner-up."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QWidget

from xolemas.board.scene_painting import thumbnail
from xolemas.session.captions import action_phrase, double_decision_words, order_phrase
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.tasks import explain_task
from xolemas.session.playback.believed_orders import with_believed_order
from xolemas.session.playback.replay import Replay
from xolemas.session.scene import Arrow, PieceStyle, Scene
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import (
    STRETCH,
    Actions,
    Panel,
    ShortLabel,
    button,
    column,
    label,
    row,
    scrolling,
    tip,
)
from xolemas_core.model import Brain, Scenario, Sense
from xolemas_core.model.character_wording import brain_name
from xolemas_core.model.objective_wording import opening
from xolemas_core.model.rule_wording import action_words
from xolemas_core.model.study_results import AppliedRule, CandidateSap, MoveReason

_PICTURE = 58
_CLOSE_CALL = 0.15
"""The next card is nearly as alike if the winner leads by no more than this share."""


class _Entry(QWidget):
    """One of the cards that compete for a move."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self._picture = theme, QLabel()
        self._title, self._facts = ShortLabel(style="strong"), label(style="small", wraps=True)
        self._picture.setFixedSize(_PICTURE, _PICTURE)
        words = column(self._title, self._facts, STRETCH, spacing=1)
        self.setLayout(row(words, self._picture, grow=words))

    def show_candidate(self, scenario: Scenario, candidate: CandidateSap | None, rank: str) -> str:
        """Show a card with what to say of its rank, and return the same in words."""
        self.setVisible(candidate is not None)
        if not candidate:
            return ""
        sap, colours, ratio = candidate.sap, self._theme.colours, self.devicePixelRatioF()
        scene = Scene.of_sap(scenario, sap)
        self._picture.setPixmap(thumbnail(scene, colours, _PICTURE, ratio, is_close=True))
        self._title.setText(f"{opening(candidate.title)}: {order_phrase(sap.order)}")
        self._title.set_colour(colours.coached if sap.coached else colours.learned)
        self._facts.setText(rank)
        return f"{self._title.text()}. {rank}"


def _likeness(winner: CandidateSap | None) -> str:
    if winner and not winner.cells:
        return "Its picture is just like this moment, so it decides."
    return "Its picture is the most like this moment, so it decides."


class MoveExplanation(Panel):
    """Shows why one agent makes its move on the turn in view."""

    changed = Signal()

    def __init__(self, theme: Theme, engine: JobRunner, actions: Actions) -> None:
        super().__init__()
        self._theme, self._actions = theme, actions
        self.name = ""
        self.decision: MoveReason | None = None
        self.replay: Replay | None = None
        self._decisions: dict[int, MoveReason] = {}
        self._shown: object = None
        self._turn = 0
        self._job = LatestJob(engine, JobQueue.QUICK, self)
        self._job.answered.connect(self._receive)
        self._heading, self.margin = ShortLabel(style="heading"), label(style="small", wraps=True)
        self._winner, self._runner_up = _Entry(theme), _Entry(theme)
        self.senses = label(style="small", wraps=True)
        self._rule_title, self.rule = ShortLabel(style="strong"), label(wraps=True)
        self.margin.setAlignment(Qt.AlignmentFlag.AlignTop)
        heading = row(self._heading, button(actions["done"], "framed"), grow=self._heading)
        reasons = self._rule_title, self.rule, self._winner, self._runner_up, self.margin
        self._busy = label(style="small", wraps=True)
        body = scrolling(column(*reasons, self._busy, self.senses, STRETCH, spacing=8))
        edits = (button(actions[name], "framed") for name in ("open_winner", "coach_here"))
        self.fill(column(heading, body, row(*edits, STRETCH), spacing=8, grow=body))
        self.setAccessibleName("Why this move")

    def examine(self, replay: Replay | None, name: str) -> None:
        """Begin to explain an agent's moves in a replay. Without a name, stop."""
        name = (
            name if replay and any(agent.name == name for agent in replay.scenario.agents) else ""
        )
        if replay is self.replay and name == self.name:
            return
        self.replay = replay
        self.name = name
        self._decisions = {}
        self._shown = None
        self._job.cancel()
        if replay and name:
            self._job.ask(partial(explain_task, replay.scenario, replay.team, replay.game, name))
        self.changed.emit()

    def show_turn(self, turn: int) -> None:
        """Explain the move chosen on a turn, or the last one if the agent makes none."""
        self._turn = turn
        if not (self.replay and self.name):
            self.decision = None
        else:
            chosen = self.replay.game.latest_choice(self.name, turn)
            self.decision = self._decisions.get(chosen)
            busy = self.replay.busy_words(self.name, turn)
            if self._shown != (chosen, busy, self.decision, self._theme.colours):
                self._shown = chosen, busy, self.decision, self._theme.colours
                self._busy.setText(busy)
                self._describe(self.replay, chosen)
        self._actions["open_winner"].setEnabled(self.decision is not None)

    def marked(self, scene: Scene) -> Scene:
        """Return a scene with ghosts of the winning SAP's picture and of the runner-up's agent."""
        scene = scene.restyled(self.name, look=PieceStyle.SELECTED)
        if not (self.replay and self.decision):
            return scene
        winner, runner_up, _, rule = self.decision
        # Without offsets, the pictures of its SAPs could be anywhere.
        if rule or Sense.OFFSETS not in self.replay.scenario.agent(self.name).senses:
            tone = "learned" if winner and not winner.sap.coached else "coached"
            if order := rule.order if rule else winner and winner.sap.order:
                return with_believed_order(scene, self.replay, self.name, self._turn, order, tone)
            return scene
        pieces, arrows = list(scene.pieces), list[Arrow]()
        for candidate in filter(None, (winner, runner_up)):
            sap, is_winner = candidate.sap, candidate is winner
            tint = "muted" if not is_winner else "coached" if sap.coached else "learned"
            for piece in Scene.of(self.replay.scenario, sap.picture).pieces:
                if piece.agent.name == self.name or (is_winner and not piece.agent.is_fixed):
                    pieces.append(replace(piece, look=PieceStyle.GHOST, tint=tint))
                if piece.agent.name == self.name:
                    arrows.insert(0, Arrow(piece, sap.action, tint, is_dashed=not is_winner))
        return replace(scene, pieces=tuple(pieces), arrows=(*scene.arrows, *arrows))

    def _receive(self, decisions: dict[int, MoveReason]) -> None:
        self._decisions, self._shown = decisions, None
        self.changed.emit()

    def _describe(self, replay: Replay, turn: int) -> None:
        winner, runner_up, senses, rule = self.decision or (None, None, (), None)
        self._heading.setText(f"Why {self.name} does that")
        rule_words = self._show_rule(rule)
        senses = senses if winner else ()  # they bear only on SAPs
        is_protected = winner and runner_up and winner.is_in_reach and not runner_up.is_in_reach
        words = [
            self._winner.show_candidate(
                replay.scenario,
                winner,
                _likeness(winner) if not is_protected else "It is protected here, so it decides.",
            ),
            self._runner_up.show_candidate(
                replay.scenario, runner_up, "It would decide otherwise."
            ),
        ]
        self.margin.setText(
            self._margin(self.decision) if self.decision else self._other_reason(replay, turn)
        )
        self.senses.setText(f"It notices: {', '.join(senses)}." if senses else "")
        self.senses.setVisible(bool(senses))
        remarks = self.margin.text(), self._busy.text()
        self.setAccessibleDescription(
            " ".join(filter(None, [*rule_words, self.senses.text(), *words, *remarks]))
        )

    def _show_rule(self, applied: AppliedRule | None) -> list[str]:
        """Return the same in words."""
        for widget in (self._rule_title, self.rule):
            widget.setVisible(applied is not None)
        if not applied:
            return []
        rule, number, facts, order = applied
        because = "It always holds" if number == 1 else "No earlier rule holds"
        lines = [f"{fact[0].upper()}{fact[1:]}." for fact in facts or [because]]
        lines.append(f"So: {order_phrase(order)}.")
        self._rule_title.setText(f"Rule {number}")
        self._rule_title.set_colour(self._theme.colours.coached)
        self.rule.setText("\n".join(lines))
        self.rule.setToolTip(tip(action_words(rule)))
        return [f"Rule {number}.", *lines]

    def _margin(self, decision: MoveReason) -> str:
        if not decision.winner:
            is_open = decision.rule and decision.rule.rule.leaves_choice
            return "That is its first choice: it has learned no other." if is_open else ""
        if decision.runner_up is None or decision.margin is None:
            return "" if decision.rule else "It is its only card."
        if decision.winner.is_in_reach and not decision.runner_up.is_in_reach:
            return ""
        if not decision.margin:
            return "They are equally alike, so the earlier card decides."
        is_close = decision.margin <= _CLOSE_CALL * decision.runner_up.cells
        return "It is a close call." if is_close else "It is a clear choice."

    def _other_reason(self, replay: Replay, turn: int) -> str:
        agent = replay.scenario.agent(self.name)
        if recall := replay.game.double_decisions.get((self.name, turn)):
            double = replay.scenario.attachments.double(agent.double)
            return f"The double “{agent.double}” drives it. {double_decision_words(double, recall)}"
        if agent.brain is not Brain.LEARN:
            action = replay.game.actions[turn].get(self.name)
            will = f" It will {action_phrase(action)}." if action else ""
            brain = replay.game.brains.get(self.name, agent.brain)
            return f"It is not coached: it is set to “{brain_name(brain)}”.{will}"
        if self._job.is_busy:
            return ""
        if replay.scenario.level.saps_for(replay.team, self.name):
            return "It hesitates, by chance."
        if not replay.scenario.played_by(replay.team).rules_for(self.name):
            return "It has no coaching and has learned nothing, so it stays."
        has_chance = replay.scenario.played_by(replay.team).agent(self.name).hesitate
        return (
            "It stays: no rule holds, or it hesitates."
            if has_chance
            else "No rule holds, so it stays."
        )
