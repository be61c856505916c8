"""What the parts of Play mode share."""

from typing import NamedTuple

from xolemas.document import Document
from xolemas.jobs.engine import Engine
from xolemas.panels.lineup import Lineup
from xolemas.panels.play.bout import Bout
from xolemas.panels.play.doubles import Doubles
from xolemas.panels.widgets import Actions
from xolemas.theme import Theme


class Kit(NamedTuple):
    theme: Theme
    document: Document
    lineup: Lineup
    engine: Engine
    actions: Actions
    seed: int | None
    bout: Bout
    doubles: Doubles
