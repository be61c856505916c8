"""Exports of teams to game engines: a data file, a runtime, a how-to and a self-test."""
