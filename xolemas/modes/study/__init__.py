"""Study mode: where a team loses, what it must win, and how teams and ways of teaching compare."""

from xolemas.modes.study.mode import StudyMode

__all__ = ["StudyMode"]
