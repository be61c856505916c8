"""Keeps unsaved work on disk, and offers it again after a crash."""
