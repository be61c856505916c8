"""What characters show in a replay, and the close-ups on cards."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPointF

from tests.replays import recorded
from tests.scenarios import build, hunter, prey, shipped
from xolemas.board.camera import extent
from xolemas.board.scene_painting import close_up, thumbnail
from xolemas.session.playback.reactions import reaction_of
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_scene import replay_scene
from xolemas.session.rule_scenes import rule_scene
from xolemas.session.scene import Scene
from xolemas.theme import DARK
from xolemas_core.model import Action, Contact, Order, Outcome, Pose, Recording, Tactic, Team
from xolemas_core.model.appearance import Reaction


def test_a_guard_shows_each_time_that_it_notices_or_loses_the_thief_and_never_otherwise():
    scenario, shown = shipped("night-guards"), set()
    for replay in (recorded(scenario, seed) for seed in range(4)):
        for guard in scenario.level.coachable:
            sees = [b.awareness.contact is Contact.SEEN for b in replay.game.beliefs[guard.name]]
            for turn in range(1, len(sees)):
                reaction = reaction_of(replay, guard, turn)
                shown.add(reaction)
                if sees[turn] != sees[turn - 1]:
                    assert reaction is (Reaction.NOTICED if sees[turn] else Reaction.LOST)
                elif len(set(sees[max(turn - 4, 0) : turn + 1])) == 1:
                    assert reaction is Reaction.NONE
    assert {Reaction.NOTICED, Reaction.LOST} <= shown


def test_a_hunter_keeps_facing_its_way_and_only_the_catcher_is_pleased():
    scenario = build(hunter([3, 0], "near"), hunter([5, 5], "far"), prey([2, 2]))
    boards = [scenario.level.start | {"near": Pose(*cell)} for cell in ((3, 0), (2, 0), (2, 1))]
    boards.append(type(boards[0])({"near": Pose(2, 2), "far": Pose(5, 5)}))
    steps = [{"near": step} for step in (Action.W, Action.S, Action.S)]
    replay = Replay(scenario, Team(), Recording.plain(Outcome.caught(3), 0, boards, steps), "")
    start, before, after = (replay_scene(replay, {}, time, False) for time in (0, 2.5, 4))
    assert [scene.pieces[0].faces_left for scene in (start, before)] == [False, True]
    assert not any(piece.reaction for piece in before.pieces)
    assert [piece.reaction for piece in after.pieces] == [Reaction.PLEASED, Reaction.NONE]
    assert [(b.caught.agent.name, b.caught.reaction) for b in after.bursts] == [
        ("prey", Reaction.CAUGHT)
    ]


@pytest.mark.parametrize(("cell", "has_target"), [((7, 3), True), ((21, 13), False)])
def test_a_close_up_holds_the_cards_character_and_a_target_that_is_near(cell, has_target):
    scenario = shipped("four-ghosts")
    scene = Scene.of(scenario, scenario.level.start | {"muncher": Pose(*cell)})
    cells = close_up(scene.with_order("Rush", Order(Tactic.CHASE)))
    assert cells.contains(extent(scene.pieces[0]))
    assert cells.contains(QPointF(*cell)) == has_target
    assert cells.width() == cells.height() < scenario.world.width / 2


def test_the_cards_of_one_maze_look_different(qapp):
    scenario = shipped("four-ghosts")
    scenes = (rule_scene(scenario, one, scenario.level.start) for one in scenario.coaching.rules)
    pictures = [thumbnail(scene, DARK, 58, 1, is_close=True).toImage() for scene in scenes]
    assert len(pictures) >= 4
    assert all(one != other for one, other in combinations(pictures, 2))
