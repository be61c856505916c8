"""The playbook: coached SAPs, learned SAPs and plays, as cards."""

from xolemas.modes.coach.playbook.panel import PlaybookPanel

__all__ = ["PlaybookPanel"]
