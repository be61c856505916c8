"""What the parts of Play mode share."""

from typing import NamedTuple

from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobRunner
from xolemas.session.play.double_selection import DoubleSelection
from xolemas.session.play.rematches import RematchSeries
from xolemas.session.playback.play_session import PlaySession
from xolemas.session.team_selection import TeamSelection
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions


class PlayModeDependencies(NamedTuple):
    """The objects that every panel of Play mode is built from."""

    theme: Theme
    document: Document
    team_selection: TeamSelection
    engine: JobRunner
    actions: Actions
    seed: int | None
    play_session: PlaySession
    doubles: DoubleSelection
    series: RematchSeries
