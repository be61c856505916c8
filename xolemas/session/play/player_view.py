"""What the board shows a player of the others' senses, and of their own nerves."""

from dataclasses import replace

from xolemas.session.scene import Piece, Point, Scene
from xolemas.session.sense_shapes import heard_cells
from xolemas_core.model import Agent

_SIDES = (0, -1), (1, 0), (0, 1), (-1, 0)


def without_allies_senses(scene: Scene, player: Agent) -> Scene:
    """Return a scene in which only the player and their opponents have cones and hearing."""
    pieces = (
        replace(piece, agent=replace(piece.agent, sight=None))
        if piece.agent.sight and piece.agent.side is player.side and piece.agent.name != player.name
        else piece
        for piece in scene.pieces
    )
    return replace(scene, pieces=tuple(pieces))


def bolting_line(scene: Scene, piece: Piece) -> list[tuple[Point, Point]]:
    """Return the edges of the floor on which a hunter makes a piece bolt. They move with it."""
    # Like hearing, bolting goes by the agent's own steps.
    near = heard_cells(scene, replace(piece, agent=replace(piece.agent, hearing=piece.agent.bolts)))
    world, across, down = scene.world, piece.x - round(piece.x), piece.y - round(piece.y)
    edges = []
    for x, y in near:
        for dx, dy in _SIDES:
            if (beyond := world.wrap(x + dx, y + dy)) not in near and not world.misplacement(
                beyond
            ):
                left, top = x + across + dx / 2, y + down + dy / 2
                edges.append(((left - dy / 2, top - dx / 2), (left + dy / 2, top + dx / 2)))
    return edges
