"""Behaviour capture: doubles that act as a player did, reinforcing, and telling players apart."""
