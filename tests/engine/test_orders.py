"""Orders as the kernels hold them."""

from tests.mazes import RING, maze
from xolemas_core.game.order_packing import order_code, unpack_order
from xolemas_core.kernels.orders import VERBS, pack_order, split_order
from xolemas_core.model import Order, Place, Tactic, limits


def test_the_parts_of_an_order_do_not_run_into_each_other():
    largest = len(VERBS) + 20, limits.AGENTS - 1, limits.SIDE, limits.SIGNALS
    assert split_order(pack_order(*largest)) == largest


def test_an_order_to_the_last_place_comes_back_as_it_was():
    places = tuple(Place(f"place {number}", (1, 1)) for number in range(limits.PLACES))
    scenario = maze(RING).with_level(places=places)
    order = Order(Tactic.GO_TO, places[-1].name)
    assert unpack_order(scenario, order_code(scenario, order)) == order
