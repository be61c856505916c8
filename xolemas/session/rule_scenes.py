"""How rules are drawn: their arrows, the pictures on their cards, and the rings of their ranges."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

from xolemas.session.scene import Piece, Scene
from xolemas_core.model import Contact, Picture, Rule, Scenario, Situation, Tactic, limits
from xolemas_core.model.catalogue import TacticSubject
from xolemas_core.model.pose import Cell


class DistanceRing(NamedTuple):
    """One end of a rule's range of steps, round the piece that the steps are counted to."""

    key: str
    """The field of `Conditions`."""
    is_least: bool
    centre: Cell
    steps: int

    def moved(self, rule: Rule, steps: int) -> Rule:
        """Return a rule with this end of its range elsewhere, but not past the other end."""
        least, most = getattr(rule.when, self.key)
        bounds = (min(steps, most), most) if self.is_least else (least, max(steps, least))
        change: dict[str, Any] = {self.key: bounds}
        return replace(rule, when=rule.when._replace(**change))


def rule_scene(scenario: Scenario, rule: Rule, fallback: Picture) -> Scene:
    """Return a rule's picture, or else `fallback`, with only the pieces that the rule is about."""
    situation, when = Situation(rule.picture or fallback, rule.awareness), rule.when
    scene = Scene.of_situation(scenario, rule.agent, situation)
    if not (own := _own_piece(scene, rule)):
        return scene
    subjects = {verb.subject for verb in rule.actions if isinstance(verb, Tactic)}
    kept = [own, *(piece for piece in scene.pieces if piece.agent.name == rule.target)]
    is_about_quarry = subjects & {TacticSubject.QUARRY, TacticSubject.TARGET_ZONE}
    if when.steps or when.quarry_in or is_about_quarry or when.contact - {Contact.UNKNOWN}:
        kept += _nearest(own, scene.opponents(own))
    if when.mate_steps or TacticSubject.TEAMMATE in subjects:
        kept += _nearest(own, scene.teammates(own))
    if when.surrounded is not None or when.nearest is not None:
        kept += [*scene.teammates(own), *_nearest(own, scene.opponents(own))]
    pieces = tuple(piece for piece in scene.pieces if piece in kept or piece.agent.is_obstacle)
    return replace(scene, pieces=pieces).with_orders(rule.agent, rule.orders)


def distance_rings(scene: Scene, rule: Rule) -> list[DistanceRing]:
    """Return a ring for each end of a rule's ranges of steps that is not open."""
    if not (own := _own_piece(scene, rule)):
        return []
    scene = replace(scene, pieces=tuple(scene.characters))
    others = {"steps": scene.opponents(own), "mate_steps": scene.teammates(own)}
    return [
        DistanceRing(key, not end, (round(piece.x), round(piece.y)), steps)
        for key, pieces in others.items()
        for piece in _nearest(own, pieces)
        for end, steps in enumerate(getattr(rule.when, key) or ())
        if (steps < limits.NO_WAY if end else steps > 0)
    ]


def _own_piece(scene: Scene, rule: Rule) -> Piece | None:
    return next((piece for piece in scene.characters if piece.agent.name == rule.agent), None)


def _nearest(own: Piece, pieces: list[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: math.hypot(piece.x - own.x, piece.y - own.y))[:1]
