import pytest

from xolemas.session.scene import Piece, Scene
from xolemas_core.model import Agent, Brain, Facing, Order, Place, Role, Tactic, World
from xolemas_core.model.catalogue import TacticSubject

_WHERE = {TacticSubject.QUARRY: (7, 7), TacticSubject.TEAMMATE: (2, 1), TacticSubject.PLACE: (4, 0)}


@pytest.mark.parametrize("tactic", Tactic)
def test_a_tactics_arrow_points_at_the_subject_in_its_catalogue_row(tactic):
    pieces = (
        Piece(Agent("one", Role.HUNTER, Brain.LEARN, None), 0, 0, Facing.N),
        Piece(Agent("two", Role.HUNTER, Brain.LEARN, None), 2, 1, Facing.N),
        Piece(Agent("prey", Role.PREY, Brain.FLEE, None), 7, 7, Facing.N),
    )
    scene = Scene(World(9, 9), pieces, places=(Place("door", (4, 0)),))
    order = Order(tactic, "door" if tactic.subject is TacticSubject.PLACE else "")
    (arrow,) = scene.with_order("one", order).arrows
    assert arrow.target == _WHERE.get(tactic.subject)
