"""Where the arrow of "Why this move" points, and what it says of a slow agent."""

from tests.scenarios import shipped
from xolemas.session.playback.believed_orders import with_believed_order
from xolemas.session.playback.replay import Replay
from xolemas.session.scene import PieceStyle, Scene
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Contact, Order, Tactic, Team


def test_the_arrow_points_at_where_the_guard_believes_the_thief_to_be():
    scenario, cases = shipped("night-guards"), set()
    for seed in range(4):
        game = play(scenario, Team(), seed)
        replay = Replay(scenario, Team(), game, "")
        for turn in (turn for turn in range(game.turns) if "Cy" in game.actions[turn]):
            board, belief = game.picture(turn), game.belief("Cy", turn)
            scene = with_believed_order(
                Scene.of(scenario, board), replay, "Cy", turn, Order(Tactic.CUT_OFF), "coached"
            )
            (arrow,), contact, real = scene.arrows, belief.awareness.contact, board["thief"][:2]
            wanted = {Contact.SEEN: real, Contact.REMEMBERED: belief.cell, Contact.UNKNOWN: None}
            assert arrow.target == wanted[contact]
            ghosts = [(p.x, p.y) for p in scene.pieces if p.look is PieceStyle.GHOST]
            assert ghosts == [belief.cell] * (contact is Contact.REMEMBERED)
            assert len(scene.characters) == len(scenario.agents)
            cases.add((contact, arrow.target == real))
    assert {(Contact.SEEN, True), (Contact.REMEMBERED, False), (Contact.UNKNOWN, False)} <= cases


def test_a_slow_agent_is_said_to_be_busy_between_its_choices():
    scenario = shipped("night-guards")
    game = play(scenario, Team(), 0)
    replay = Replay(scenario, Team(), game, "")
    slow, turn = next(
        (name, turn)
        for turn in range(game.turns)
        for name in game.trace[0]
        if name not in game.actions[turn]
    )
    assert replay.busy_words(slow, turn) == f"It is still busy with its move of turn {turn - 1}."
    assert not replay.busy_words(slow, turn - 1)
    assert not replay.busy_words(slow, game.turns)
