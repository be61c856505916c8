"""The how-tos of Coach mode: first steps, ghosts, guards, and fixing a move."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtTest import QTest

from docs.picture_scripts.reader import PICTURES, Reader
from xolemas_core.model import Order, Tactic

DOORS = (20, 23), (20, 16), (3, 16), (3, 9), (20, 9), (20, 3)
"""The corners of a route through the three doors of First steps."""


def first_steps(app: Reader) -> None:
    app.picture("start")
    app.open_example("First steps", is_further=True)
    app.push("Draw route")
    start = app.replays.replay.game.trace[app.replays.playhead.turn]["hunter"][:2]
    app.stroke(start, *DOORS, board=app.window.coach.live.board)
    assert app.fitted().name == "Route 1"
    assert app.sentence_on_edit().startswith("Your change is better")
    app.picture("route")
    app.push("Learn")
    app.wait(lambda: app.run.snapshot and app.run.snapshot.score.wins)
    app.menu("Replay", "First try beside now")
    app.wait(lambda: app.replays.replay and app.replays.replay.beside)


def the_window(app: Reader) -> None:
    """Number the parts of Coach mode, as the first steps list them."""
    app.open_example("Four ghosts")
    app.push("Wisp")
    app.replays.playhead.seek(12)
    app.rest(0.4)
    coach, image = app.window.coach, app.window.grab()
    marks = (
        app.at(coach.live.board, QPoint(50, 50)),
        app.at(coach.situation.cover, QPoint(28, 80)),
        app.at(coach.playbook) + QPoint(0, 90),
        app.at(coach.learning),
        app.at(app.find("Study")) + QPoint(-150, 26),
    )
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = painter.font()
        font.setPixelSize(22)
        font.setBold(True)
        painter.setFont(font)
        painter.setBrush(QColor("white"))
        painter.setPen(QColor("black"))
        for number, centre in enumerate(marks, 1):
            box = QRect(centre - QPoint(18, 18), centre + QPoint(18, 18))
            painter.drawEllipse(box)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(number))
    image.save(str(PICTURES / "window.png"))


def make_ghosts(app: Reader) -> None:
    app.open_example("Arcade", is_further=True)
    app.click(app.at(app.window.coach.situation.cover))
    app.drag(app.piece("muncher"), app.cell(12, 7))
    tag = app.hold_on_tag("ghost 1", Order(Tactic.CHASE))
    app.picture("ghost-tactics")
    app.release(tag)
    assert app.sentences == ["Always: chase"], app.sentences
    app.drop("ghost 2", Tactic.AMBUSH)
    app.drop("ghost 3", Tactic.CHASE)
    app.drop("ghost 3", Tactic.CUT_OFF)
    app.drag(app.piece("ghost 3"), app.cell(8, 7))
    app.drop("ghost 3", Tactic.KEEP_AWAY)
    assert app.sentences == [
        "When the muncher is within 4 steps: keep away",
        "Otherwise: chase or cut off, as it learns",
    ], app.sentences
    app.sentence_on_edit()
    app.picture("shy-ghost")
    app.push("Learn")
    app.wait(lambda: app.run.snapshot)
    app.push("Play")
    app.ready()


def make_guards(app: Reader) -> None:
    app.open_example("Night at the museum", is_further=True)
    app.push("Level")
    app.stroke((11, 8), (12, 8), board=app.window.level.board)
    app.turn_to("Senses and tactics")
    form = app.window.level.tactics
    app.type_into(form.sliders["sight_arc"].field, 90)
    app.type_into(form.signals, "thief!")
    app.tick(app.find("Also tells where"))
    app.picture("guard-senses")
    app.push("Coach")
    app.click(app.at(app.window.coach.situation.cover))
    app.push("Draw route")
    app.stroke((12, 8), (4, 8), (4, 5), (6, 5), (6, 3), (10, 3), (10, 5), (12, 5), (12, 8))
    app.fitted()
    assert app.sentences == ["When it does not know where the thief is: patrol"], app.sentences
    app.push("Move")
    app.drag(app.piece("thief"), app.cell(8, 9))
    app.drop("guard 1", Tactic.CHASE)
    app.pick("+ call teammates or change mood", "signal “thief!”")
    assert "When it sees the thief: chase and signal “thief!”" in app.sentences, app.sentences
    app.sentence_on_edit()
    app.picture("guard-rules")
    app.drag(app.piece("guard 2"), app.cell(24, 4))
    app.drop("guard 2", Tactic.CUT_OFF)
    assert app.sentences == ["When it knows where the thief is or was: cut off"], app.sentences
    app.push("Learn")
    app.wait(lambda: app.run.snapshot)
    app.menu("View", "Fog: what a character knows")
    app.wait(lambda: app.window.coach.live.board.scene.fog)


def fix_a_bad_move(app: Reader) -> None:
    app.open_example("Four ghosts")
    live = app.window.coach.live
    game = app.replays.replay.game
    turn = next(
        turn for turn, board in enumerate(game.trace) if _apart(board["Wisp"], board["muncher"]) < 4
    )
    app.replays.playhead.seek(turn)
    wisp = app.cell(*game.trace[turn]["Wisp"][:2], live.board)
    app.click(wisp)
    app.wait(lambda: live.why.decision)
    app.picture("why")
    QTest.mouseMove(app.window.windowHandle(), wisp)
    handle, order = app.live_handle("Wisp"), Order(Tactic.CUT_OFF)
    app.hold(handle, app.cell(*game.trace[turn]["muncher"][:2], live.board))
    tag = next(group.tags[order] for group in app.board.gesture.groups if order in group.tags)
    point = app.at(app.board, tag.center().toPoint())
    QTest.mouseMove(app.window.windowHandle(), point)
    app.release(point)
    assert app.state.rule.actions == (Tactic.CUT_OFF,)
    app.sentence_on_edit()
    app.picture("fixed-move")
    app.push("Done")


def _apart(one: tuple[int, ...], other: tuple[int, ...]) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
