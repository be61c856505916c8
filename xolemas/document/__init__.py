"""The open scenario, with its undo stack."""

from xolemas.document.document import Document

__all__ = ["Document"]
