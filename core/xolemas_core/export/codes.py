"""The numbers that stand for orders and readings, in data files and in the runtimes."""

from xolemas_core.model import Action, Tactic
from xolemas_core.model.catalogue import READINGS

_ORDERS = (*Action, *Tactic)
_READINGS = ("across", "down", "facing", *(reading.name for reading in READINGS))


def order_code(order: str) -> int:
    """Return the code of an action or a tactic. The actions come first."""
    return _ORDERS.index(order)


def reading_code(name: str) -> int:
    """Return the code of a reading of the catalogue, or of a part of another agent's pose."""
    return _READINGS.index(name)
