"""The playbook: coached SAPs, learned SAPs and plays, as cards."""

from xolemas.panels.playbook.panel import Playbook

__all__ = ["Playbook"]
