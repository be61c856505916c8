import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPolygonF

from tests.scenarios import shipped
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_scene import heading_at, replay_scene
from xolemas.session.scene import Scene
from xolemas.session.sense_shapes import heard_cells, sight_outline
from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.game.playing_teams import play
from xolemas_core.model import COMPASS, Contact, Team
from xolemas_core.model.appearance import Reaction
from xolemas_core.model.costumes import costumes_of


@pytest.fixture(scope="module")
def replay():
    scenario = shipped("night-guards")
    return Replay(scenario, Team(), play(scenario, Team(), 2), "")


def _ada(replay, time):
    return replay_scene(replay, costumes_of(replay.scenario), time, False).pieces[0]


def test_a_drawn_cone_touches_what_the_engine_sees_and_covers_nothing_else(replay):
    scenario, seen, touched, covered = replay.scenario, set(), set(), set()
    probe, scene = DecisionProbe(scenario, Team(), "Ada"), Scene.of(scenario, scenario.level.start)
    for turn in range(0, min(replay.game.turns, 120), 3):
        piece = _ada(replay, turn)
        cone = QPolygonF([QPointF(*point) for point in sight_outline(scene, piece)])
        cell = int(piece.x), int(piece.y)
        is_visible = probe.visible(cell, heading_at(replay.game, "Ada", turn))
        for x, y in set(np.ndindex(is_visible.T.shape)) - {cell}:
            if is_visible[y, x] and not scenario.world.is_wall(x, y):
                seen.add((turn, x, y))
            if cone.intersects(QPolygonF(QRectF(x - 0.4, y - 0.4, 0.8, 0.8))):
                touched.add((turn, x, y))
            if cone.containsPoint(QPointF(x, y), Qt.FillRule.OddEvenFill):
                covered.add((turn, x, y))
    assert len(seen) > 100
    assert covered <= seen
    # A line that only just passes between the corners of two walls has no width to be drawn with.
    assert len(seen - touched) < 0.01 * len(seen)


def test_hearing_goes_round_walls_and_not_through_them(replay):
    scene = Scene.of(replay.scenario, replay.scenario.level.start)
    ada = scene.pieces[0]
    heard = heard_cells(scene, replace(ada, x=6, y=3, agent=replace(ada.agent, hearing=2)))
    assert (7, 2) in heard
    assert not {(7, 3), (8, 3)} & heard


def test_a_heading_is_the_engines_also_in_a_game_from_a_file(replay):
    game, plain = replay.game, replay.game.renamed({})
    for name in ("Ada", "Bo", "Cy"):
        headings = [heading_at(plain, name, turn) for turn in range(game.turns)]
        assert headings == [belief.heading for belief in game.beliefs[name]]


def test_a_cone_swings_round_between_two_turns(replay):
    headings = [45 * COMPASS.index(belief.heading) for belief in replay.game.beliefs["Ada"]]
    turn = next(
        t for t in range(50) if abs(math.remainder(headings[t + 1] - headings[t], 360)) == 90
    )
    assert abs(_ada(replay, turn + 0.25).heading - headings[turn]) == 45


def test_a_guard_shows_its_surprise_its_signal_and_its_mood(replay):
    game = replay.game
    turn, name = min(choice[::-1] for choice, order in game.orders.items() if order.signal)
    assert game.belief(name, turn).awareness.contact is Contact.SEEN
    before, now, after = (
        next(p for p in replay_scene(replay, {}, t, False).pieces if p.agent.name == name)
        for t in (turn - 3, turn, turn + 2)
    )
    assert (before.mood, before.signal, before.reaction) == ("calm", "", Reaction.NONE)
    assert (now.signal, now.reaction, after.mood) == ("thief!", Reaction.NOTICED, "alert")
