"""Behaviour capture: doubles that act as a player did, making them stronger, and telling players apart."""
