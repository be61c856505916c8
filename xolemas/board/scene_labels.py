"""Which words a scene has on its board, and what they must keep clear of."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QPointF, QRectF

from xolemas.board.arrows import arrow_tips, tactic_labels
from xolemas.board.camera import Camera, images
from xolemas.board.labels import Label, LabelStyle
from xolemas.board.marks import place_radius, stuck_place_box
from xolemas.board.pieces import body_box
from xolemas.board.sense_painting import mood_tone
from xolemas.board.zone_painting import exit_signs, zone_labels
from xolemas.session.scene import Piece, Scene
from xolemas_core.model import Role
from xolemas_core.model.appearance import Reaction

_MOST_NAMES = 12
_REACTION_SIGNS = {Reaction.NOTICED: ("!", "danger"), Reaction.LOST: ("?", "place")}


def character_boxes(scene: Scene, camera: Camera) -> list[QRectF]:
    """Return the pixels of every figure: the characters, the faint ones, and those caught."""
    pieces = (*scene.pieces, *(burst.caught for burst in scene.bursts))
    return [
        body_box(image, camera)
        for piece in pieces
        if not piece.agent.is_obstacle or scene.costume(piece.agent).appearance.sprite
        for image in images(piece, scene.world)
    ]


def label_obstacles(scene: Scene, camera: Camera) -> list[QRectF]:
    """Return what no label may cover: figures, arrow tips, rare items and the signs of exits."""
    shown = scene.objectives
    items = (item.cell for item in shown.layout.few if item.number not in shown.taken)
    return [
        *exit_signs(scene, camera),
        *character_boxes(scene, camera),
        *arrow_tips(scene, camera),
        *(camera.pixels(QRectF(x + 0.15, y + 0.15, 0.7, 0.7)) for x, y in items),
    ]


def scene_labels(
    scene: Scene,
    camera: Camera,
    with_names: bool = True,
    gap: Callable[[Piece], float] = lambda _: 0,
) -> list[Label]:
    """Return a scene's labels, the most important first.

    `gap` gives the pixels to leave between a piece and its name.
    """
    return [
        *_event_labels(scene, camera),
        *tactic_labels(scene, camera),
        *_name_labels(scene, camera, with_names, gap),
        *zone_labels(scene, camera),
        *_place_labels(scene, camera),
    ]


def _event_labels(scene: Scene, camera: Camera) -> Iterator[Label]:
    """A signal is written once, however many raise it."""
    characters, signals = scene.characters, set()
    for piece in (one for one in characters if one.reaction in _REACTION_SIGNS):
        sign, tone = _REACTION_SIGNS[piece.reaction]
        yield Label(
            ("sign", piece.agent.name), sign, body_box(piece, camera), tone, LabelStyle.BOLD
        )
    for piece in characters:
        if piece.signal and piece.signal not in signals:
            signals.add(piece.signal)
            words, body = f"“{piece.signal}”", body_box(piece, camera)
            yield Label(("signal", piece.agent.name), words, body, "place", LabelStyle.OUTLINED)
        if piece.remark:
            key, body = ("remark", piece.agent.name), body_box(piece, camera)
            yield Label(key, piece.remark, body, "text", LabelStyle.OUTLINED)
    for cell in scene.stuck_places:
        box = stuck_place_box(cell, camera)
        yield Label(("stuck", cell), "stuck", box, "danger", LabelStyle.FILLED)


def _name_labels(
    scene: Scene, camera: Camera, with_names: bool, gap: Callable[[Piece], float]
) -> Iterator[Label]:
    """A character has one tag, for its name and any mood but its first.

    Two need no names, and a crowd has no room for them. A mood that several share is written once,
    and the glow round each shows the rest.
    """
    characters, tags, moods = scene.characters, scene.name_tags, set()
    is_named = with_names and len(characters) > 2 and len(tags) <= _MOST_NAMES
    names = {piece.agent.name: text for piece, text in tags if is_named}
    for piece in characters:
        name, tone, style = piece.agent.name, mood_tone(piece), LabelStyle.FILLED
        words = [names[name]] if name in names else []
        if tone and piece.mood not in moods:
            moods.add(piece.mood)
            words.append(piece.mood)
        else:
            tone, style = (
                "muted" if piece.agent.role is Role.BYSTANDER else "text",
                LabelStyle.PLAIN,
            )
        if words:
            room = gap(piece)
            body = body_box(piece, camera).adjusted(-room, -room, room, room)
            has_arrow_below = scene.time is None and piece.action.step[1] > 0
            yield Label(("name", name), " · ".join(words), body, tone, style, not has_arrow_below)


def _place_labels(scene: Scene, camera: Camera) -> Iterator[Label]:
    reach = QPointF(1, 1) * place_radius(camera)
    for place in scene.places:
        centre = camera.centre(*place.cell)
        yield Label(
            ("place", place.name), place.name, QRectF(centre - reach, centre + reach), "place"
        )
