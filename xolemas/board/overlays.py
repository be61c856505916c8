"""Overlays, which lie beneath the pieces and are repainted only when the view moves."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from xolemas.board.camera import Camera
from xolemas.board.ground_painting import paint_walls
from xolemas.session.scene import Fog
from xolemas.theme import Colours, faded
from xolemas_core.kernels.arrays import Array
from xolemas_core.kernels.codes import ACTIONS, NONE
from xolemas_core.model import Action, Sap, World
from xolemas_core.model.study_results import WeakSpots

if TYPE_CHECKING:
    from xolemas_core.study.explanations import DecisionMap

_ARROW_SPACING = 13
_SMALLEST_CROSS = 7
_FOG = 0.38


class Overlay(Protocol):
    """Anything that can be painted between the ground and the pieces."""

    def paint(self, painter: QPainter, camera: Camera, colours: Colours, view: QRectF) -> None:
        """Paint the part that is in view."""


def _wash(painter: QPainter, camera: Camera, opacity: Array, colour: str, side: int = 1) -> None:
    """Tints each square of so many cells a side with its own opacity, from 0 to 1."""
    height, width = opacity.shape
    levels = (opacity * 255).astype(np.uint8).tobytes()
    image = QImage(levels, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable([faded(colour, level / 255).rgba() for level in range(256)])
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.drawImage(camera.pixels(QRectF(0, 0, width * side, height * side)), image)


def _outline(painter: QPainter, camera: Camera, cells: Array, pen: QPen) -> None:
    padded, corner = np.pad(cells, 1), QPointF(camera.left, camera.top)
    upright, across = padded[1:-1, 1:] != padded[1:-1, :-1], padded[1:, 1:-1] != padded[:-1, 1:-1]
    painter.setPen(pen)
    for edges, along in ((upright, QPointF(0, camera.scale)), (across, QPointF(camera.scale, 0))):
        starts = (corner + QPointF(x, y) * camera.scale for y, x in np.argwhere(edges).tolist())
        painter.drawLines([QLineF(start, start + along) for start in starts])


def paint_fog(painter: QPainter, fog: Fog, world: World, camera: Camera, colours: Colours) -> None:
    """Darken what an agent does not see, and tint what it does."""
    (left, top), is_visible = fog.view
    height, width = is_visible.shape
    beyond = QPainterPath()
    for cells in (QRectF(0, 0, world.width, world.height), QRectF(left, top, width, height)):
        beyond.addRect(camera.pixels(cells))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillPath(beyond, faded(colours.fog, _FOG))
    shifted = camera.panned(QPointF(left, top) * camera.scale)
    _wash(painter, shifted, _FOG * ~is_visible, colours.fog)
    _wash(painter, shifted, 0.16 * is_visible, colours.place)
    painter.restore()


@dataclass(frozen=True, eq=False)
class InfluenceOverlay:
    """Where a rule or SAP decides, its reach, and arrows for what its agent would do everywhere."""

    decision_map: "DecisionMap"
    sap: Sap | None
    with_arrows: bool
    rule: int | None = None
    """In place of a SAP, the place of a rule among its agent's."""

    @property
    def shaded(self) -> Array:
        """The cells from which the rule or the SAP decides, as bool[y, x]."""
        if self.rule is not None:
            return np.asarray(self.decision_map.rules == self.rule)
        own = self.sap and (self.sap.content, self.sap.coached)
        places = [
            place
            for place, sap in enumerate(self.decision_map.saps)
            if (sap.content, sap.coached) == own
        ]
        return np.isin(self.decision_map.deciders, places)

    def paint(self, painter: QPainter, camera: Camera, colours: Colours, view: QRectF) -> None:
        """Shade where the SAP decides, outline its reach, and add the arrows if wanted."""
        if colours.is_over_art and (self.rule is not None or self.sap):
            # A green shade would be lost on grass.
            _wash(painter, camera, 0.4 * self.shaded, colours.board)
        if self.rule is not None:
            _wash(painter, camera, 0.26 * self.shaded, colours.coached)
        elif self.sap:
            colour = colours.coached if self.sap.coached else colours.learned
            _wash(painter, camera, 0.15 * self.shaded + 0.17 * self.decision_map.in_reach, colour)
            _outline(painter, camera, self.decision_map.in_reach, QPen(QColor(colour), 1.5))
        if self.with_arrows:
            self._paint_arrows(painter, camera, colours, view)

    def _paint_arrows(
        self, painter: QPainter, camera: Camera, colours: Colours, view: QRectF
    ) -> None:
        """Where cells are small, only every so many get one. A coached arrow is bold."""
        stride = max(math.ceil(_ARROW_SPACING / camera.scale - 0.25), 1)
        size, deciders = min(stride * camera.scale * 0.33, 11), self.decision_map.deciders
        (left, top), (right, bottom) = camera.cell(view.topLeft()), camera.cell(view.bottomRight())
        lines: dict[bool, list[QLineF]] = {True: [], False: []}
        for y in range(max(top // stride, 0) * stride, min(bottom + 1, len(deciders)), stride):
            for x in range(
                max(left // stride, 0) * stride, min(right + 1, deciders.shape[1]), stride
            ):
                place, has_rule = deciders[y, x], self.decision_map.rules[y, x] != NONE
                if place != NONE or has_rule:
                    lines[bool(place == NONE or self.decision_map.saps[place].coached)] += _glyph(
                        camera.centre(x, y), ACTIONS[self.decision_map.actions[y, x]], size
                    )
        if colours.is_over_art:
            painter.fillRect(
                view & camera.pixels(QRectF(0, 0, *deciders.shape[::-1])),
                faded(colours.board, 0.55),
            )
        for is_coached, colour in ((True, colours.coached), (False, colours.learned)):
            painter.setPen(
                QPen(faded(colour, 0.85), 1.8 if is_coached else 1, c=Qt.PenCapStyle.RoundCap)
            )
            painter.drawLines(lines[is_coached])


def _glyph(centre: QPointF, action: Action, size: float) -> list[QLineF]:
    """An arrow for a step, and a small diamond for any action that stays on the spot."""
    if action.step == (0, 0):
        corners = [
            centre + QPointF(x, y) * size * 0.5 for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))
        ]
        return [QLineF(corner, corners[index - 1]) for index, corner in enumerate(corners)]
    ahead = QPointF(*action.step) * (size / math.hypot(*action.step))
    aside, tip = QPointF(-ahead.y(), ahead.x()) * 0.6, centre + ahead
    barbs = [QLineF(tip, tip - ahead * 0.85 + aside), QLineF(tip, tip - ahead * 0.85 - aside)]
    return [*barbs, QLineF(centre - ahead, tip)]


@dataclass(frozen=True, eq=False)
class HeatMapOverlay:
    """Shades each start by how many games are lost from it, and crosses the worst."""

    world: World
    found: WeakSpots

    def paint(self, painter: QPainter, camera: Camera, colours: Colours, view: QRectF) -> None:
        """Tint each square of starts by the share of its games that are lost."""
        side = self.found.side
        lost = np.full(
            (math.ceil(self.world.height / side), math.ceil(self.world.width / side)), np.nan
        )
        for (column, row), spot in self.found.spots.items():
            lost[row, column] = spot.losses / spot.games
        painter.save()
        painter.setClipRect(camera.pixels(QRectF(0, 0, self.world.width, self.world.height)))
        if colours.is_over_art:
            _wash(painter, camera, 0.6 * ~np.isnan(lost), colours.board, side)
        _wash(painter, camera, 0.32 * (lost == 0), colours.coached, side)
        _wash(painter, camera, np.where(lost > 0, 0.18 + 0.45 * lost, 0), colours.danger, side)
        if (size := side * camera.scale) >= _SMALLEST_CROSS:
            middle = (side - 1) / 2
            centres = [
                camera.centre(x * side + middle, y * side + middle)
                for y, x in np.argwhere(lost >= 0.5).tolist()
            ]
            arms = QPointF(0.14, 0.14) * size, QPointF(0.14, -0.14) * size
            painter.setPen(QPen(faded(colours.board, 0.55), 1))
            painter.drawLines(
                [QLineF(centre - arm, centre + arm) for centre in centres for arm in arms]
            )
        # The shades hide the walls of any art, so plain ones are painted.
        paint_walls(painter, self.world, camera, replace(colours, is_over_art=False))
        painter.restore()
