"""Orders as the kernels hold them."""

from dataclasses import replace

from tests.mazes import RING, maze
from xolemas_core.game.order_packing import order_code, unpack_order
from xolemas_core.kernels.orders import VERBS, pack_order, split_order
from xolemas_core.model import Order, Place, Tactic, limits


def test_the_parts_of_an_order_do_not_run_into_each_other():
    largest = (
        len(VERBS),
        limits.PLACES + limits.AGENTS,
        limits.SIDE + 1,
        limits.SIGNALS,
        limits.MOODS,
    )
    assert split_order(pack_order(*largest)) == largest


def test_an_order_comes_back_as_it_was():
    places = tuple(Place(f"place {number}", (1, 1)) for number in range(limits.PLACES))
    scenario = maze(RING).with_level(places=places)
    agent = replace(scenario.agents[0], moods=("calm", "cross"))
    for order in (
        Order(Tactic.GO_TO, places[-1].name),
        Order(Tactic.GUARD, target=places[0].name, distance=0),
        Order(Tactic.FOLLOW, target="prey", distance=limits.SIDE, become="cross"),
    ):
        assert unpack_order(scenario, agent, order_code(scenario, agent, order)) == order
