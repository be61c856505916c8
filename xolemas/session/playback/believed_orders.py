"""An agent's order on a replay's board, aimed by what the agent knew when it chose."""

from dataclasses import replace

from xolemas.session.playback.replay import Replay
from xolemas.session.scene import Piece, PieceStyle, Scene
from xolemas_core.model import Contact, Facing, Order


def with_believed_order(
    scene: Scene, replay: Replay, name: str, turn: int, order: Order, colour: str
) -> Scene:
    """Draw the order that an agent follows on a turn.

    It points at the quarry while that is seen, at a ghost where it is remembered, and at no quarry
    without contact.
    """
    game, level = replay.game, replay.scenario.level
    belief, now = game.belief(name, game.latest_choice(name, turn)), game.belief(name, turn)
    if not (belief and now):
        return scene.with_order(name, order, colour)
    opponents, contact = level.opponents(level.agent(name)), belief.awareness.contact
    known = [piece for piece in scene.pieces if piece.agent not in opponents]
    ghosts = []
    if contact is now.awareness.contact is Contact.SEEN:
        known += [piece for piece in scene.characters if piece.agent.name == belief.quarry]
    elif contact is not Contact.UNKNOWN:
        ghosts.append(Piece(level.agent(belief.quarry), *belief.cell, Facing.N, PieceStyle.GHOST))
    aimed = replace(scene, pieces=(*known, *ghosts)).with_order(name, order, colour)
    shown = scene.with_order(name, order, colour).pieces
    return replace(aimed, pieces=(*shown, *(ghost for ghost in ghosts if ghost not in shown)))
