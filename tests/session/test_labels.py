"""Words on a board lie on no character and on no other words, and do not flicker."""

from collections import defaultdict
from itertools import combinations, pairwise

import pytest
from PySide6.QtCore import QPointF, QRectF

from tests.replays import recorded
from tests.scenarios import shipped
from xolemas.board.camera import Camera, extent, frame
from xolemas.board.labels import Label, LabelLayout, LabelStyle
from xolemas.board.scene_labels import label_obstacles, scene_labels
from xolemas.board.tools.drag_ring import RingOnBoard
from xolemas.session.playback.replay_scene import replay_scene
from xolemas.session.rule_scenes import DistanceRing, rule_scene

pytestmark = pytest.mark.usefixtures("qapp")
_VIEWS = QRectF(0, 0, 380, 260), QRectF(0, 0, 950, 500), QRectF(0, 0, 1580, 860)


def _placed(layout, scene, view):
    camera = Camera.fitting(frame(scene), view)
    placed = layout.place(
        scene_labels(scene, camera), label_obstacles(scene, camera), view, scene.time
    )
    bodies = [camera.pixels(extent(p)) for p in scene.pieces if not p.agent.is_obstacle]
    for label, box in placed:
        assert view.contains(box)
        assert not any(map(box.intersects, bodies)), (label.text, scene.time)
    assert not any(one.box.intersects(other.box) for one, other in combinations(placed, 2))
    return placed


@pytest.mark.parametrize(
    "name", ["night-guards", "museum-heist", "four-ghosts", "black-sheep", "every-rule"]
)
def test_in_every_turn_labels_keep_off_characters_and_each_other_and_stay_put(name):
    replay = recorded(shipped(name))
    scenes = [
        replay_scene(replay, {}, half / 2, False) for half in range(2 * replay.game.turns + 1)
    ]
    for view in _VIEWS:
        layout, spots, moves, shown = LabelLayout(), {}, defaultdict(list), 0
        for scene in scenes:
            placed = _placed(layout, scene, view)
            shown += len(placed)
            for label, box in placed:
                spot = label.boxes().index(box)
                if spots.setdefault(label.key, spot) != spot and label.style is not LabelStyle.BOLD:
                    moves[label.key].append(scene.time)
                spots[label.key] = spot
        assert shown > 2 * len(scenes)
        assert all(b - a >= 4 for times in moves.values() for a, b in pairwise(times))


@pytest.mark.parametrize("name", ["four-ghosts", "night-guards", "black-sheep"])
def test_the_tactics_of_every_rule_are_named_clear_of_everything(name):
    scenario = shipped(name)
    for rule in scenario.coaching.rules:
        scene = rule_scene(scenario, rule, scenario.level.start)
        for view in _VIEWS:
            keys = [label.key for label, _ in _placed(LabelLayout(), scene, view)]
            assert all((rule.agent, arrow.action) in keys for arrow in scene.arrows)


def test_a_label_with_no_other_room_takes_the_spot_of_a_less_important_one():
    view, layout = _VIEWS[0], LabelLayout()
    sign, name = (Label(text, text, view, centres=[QPointF(50, 50)]) for text in ("!", "Ada"))
    assert [one.label for one in layout.place([name], [], view)] == [name]
    assert [one.label for one in layout.place([sign, name], [], view)] == [sign]


def test_the_tags_of_rings_keep_off_each_other_and_stay_in_view():
    view, camera, taken = _VIEWS[0], Camera(10, 0, 0), [QRectF(150, 60, 80, 40)]
    for steps in (4, 5, 500):
        tag = RingOnBoard(DistanceRing("steps", False, (19, 13), steps), camera, view, taken).tag
        assert view.contains(tag)
    assert len(taken) == 4
    assert not any(one.intersects(other) for one, other in combinations(taken, 2))
