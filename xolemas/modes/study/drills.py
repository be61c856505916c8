"""The drills, green where the team wins them and red where it does not."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from xolemas.session.document import Document
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.play_edits import with_drill, with_drill_renamed, without_drill
from xolemas.session.playback.replay_chooser import ReplayRequest
from xolemas.session.scene import RouteLine, Scene
from xolemas.session.team_selection import TeamSelection, title_of
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, Actions, Panel, button, column, label, row
from xolemas.widgets.cards import Card, CardView
from xolemas.widgets.fields import TextField
from xolemas_core.model import (
    DrawnPlay,
    Drill,
    FrozenMap,
    InputError,
    Level,
    Picture,
    Scenario,
    Score,
)
from xolemas_core.model.objective_wording import score_words
from xolemas_core.model.stakes import Stakes

_MOVES_SHOWN = 60
_INVITATION = (
    "A drill is a starting position that the team must learn to win from.\n\n"
    "Fix a loophole, or right-click a start among the weak spots."
)


def _marks(level: Level, score: Score) -> tuple[str, str, str]:
    """Return a drill's tone, badge and figure. It is held if time runs out before the prey win."""
    if score.all_won:
        return "coached", "WON", f"{score.mean_turns:.0f} turns"
    held = Stakes.of(level).held(score)
    if held == score.games:
        return "learned", "HELD", ""
    return "danger", "LOST", f"{held} of {score.games}" * (score.games > 1)


def _scene(scenario: Scenario, drill: Drill) -> Scene:
    """Return a drill's board, with the way that its trick leads."""
    scene = Scene.of(scenario, drill.picture)
    if not (trick := drill.trick):
        return scene
    routes = FrozenMap({trick.agent: (trick.lead + trick.lap)[:_MOVES_SHOWN]})
    cells = DrawnPlay(drill.name, drill.picture, routes).cells(scenario.world, trick.agent)
    return replace(scene, paths=(RouteLine(tuple(cells), "danger"),) * (len(set(cells)) > 1))


class DrillsPanel(Panel):
    """Shows the drills as cards, and adds, renames, replays and removes them."""

    game_picked = Signal(object)

    def __init__(
        self, theme: Theme, document: Document, team_selection: TeamSelection, actions: Actions
    ) -> None:
        super().__init__()
        self._document = document
        self._team_selection = team_selection
        self._actions = actions
        self._row = 0
        self.cards, self.name = CardView(theme), TextField("Name of the drill")
        self.cards.setAccessibleName("Drills")
        self.tally, self.remark = label(style="muted"), label(style="caution", wraps=True)
        self._invitation = label(_INVITATION, "muted", wraps=True)
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack, self._chosen = QStackedLayout(), QWidget()
        self._stack.addWidget(self.cards)
        self._stack.addWidget(self._invitation)
        self._chosen.setLayout(
            row(
                self.name,
                button(actions["replay_drill"]),
                button(actions["remove_drill"]),
                spacing=2,
            )
        )
        adders = row(
            label("Add", "muted"),
            *(button(actions[n], "framed") for n in ("keep_spot", "keep_board")),
            STRETCH,
            spacing=4,
        )
        heading = row(label("Drills", "heading"), STRETCH, self.tally)
        self.fill(column(heading, adders, self._stack, self.remark, self._chosen, grow=self._stack))

        self.cards.picked.connect(self._pick)
        self.cards.doubleClicked.connect(self._replay)
        self.name.committed.connect(self._rename)
        actions["keep_board"].triggered.connect(lambda: self.keep(document.state.picture))
        actions["replay_drill"].triggered.connect(self._replay)
        actions["remove_drill"].triggered.connect(self._remove)
        for signal in (team_selection.changed, team_selection.reviewed):
            signal.connect(self._refresh)
        self.remark.hide()
        self._refresh()

    @property
    def _drill(self) -> Drill | None:
        drills = self._document.scenario.coaching.drills
        return drills[min(self._row, len(drills) - 1)] if drills else None

    def keep(self, picture: Picture) -> None:
        """Add a drill that starts from a board, and select it."""
        self._row = len(self._document.scenario.coaching.drills)
        self._edit("keep a drill", partial(with_drill, picture=picture))

    def _pick(self, row: int) -> None:
        self._row = row if row >= 0 else self._row
        self._refresh()

    def _rename(self, name: str) -> None:
        if drill := self._drill:
            self._edit(f"rename {drill.name}", partial(with_drill_renamed, drill=drill, name=name))

    def _remove(self) -> None:
        if drill := self._drill:
            self._edit(f"delete {drill.name}", partial(without_drill, drill=drill))

    def _replay(self) -> None:
        if drill := self._drill:
            self.game_picked.emit(
                ReplayRequest(
                    self._team_selection.team,
                    f"{title_of(self._team_selection.chosen)} on {drill.name}",
                    drill.picture,
                    trick=drill.trick,
                )
            )

    def _edit(self, text: str, edit: Callable[[EditorState], EditorState]) -> None:
        self.remark.hide()
        try:
            self._document.edit(text, edit(self._document.state))
        except InputError as error:
            self.remark.setText(f"Could not {text}: {error}.")
            self.remark.show()
        self._refresh()

    def _card(self, drill: Drill) -> Card:
        score = (
            self._team_selection.review.drills.get(drill.name)
            if self._team_selection.review
            else None
        )
        level = self._document.scenario.level
        tone, badge, corner = _marks(level, score) if score else ("faint", "", "")
        words = score_words(level, score) if score else "not played yet"
        return Card(
            scene=partial(_scene, self._document.scenario, drill),
            left="",
            right=drill.name,
            description=f"{drill.name}: {words}.",
            tone=tone,
            badge=badge,
            corner=corner,
        )

    def _refresh(self) -> None:
        drills, drill = self._document.scenario.coaching.drills, self._drill
        cards = [self._card(one) for one in drills]
        self.cards.show_cards(cards, drills.index(drill) if drill else -1, is_open=True)
        self._stack.setCurrentWidget(self.cards if drills else self._invitation)
        self.tally.setText(
            f"{sum(card.badge == 'WON' for card in cards)} of {len(cards)} won" if cards else ""
        )
        self._chosen.setVisible(drill is not None)
        self.name.show_text(drill.name if drill else "")
        for name in ("replay_drill", "remove_drill"):
            self._actions[name].setEnabled(drill is not None)
