// Paints what is in the characters' heads: cones, hearing, fog, goals, and the line of bolting.

import { faded, lineColour, mixed } from "./colours.js";
import { grown, overlap } from "./geometry.js";
import { fillCells } from "./ground.js";
import { cellsWithin, sightOutline } from "./sense_shapes.js";

/** @typedef {import("./painter.js").Painter} Painter */

const MOST_CONES = 16;
const FOG = 0.38;

/**
 * Paint the cones and the hearing of those whose sight is limited, unless they are a crowd.
 * @param {Painter} painter
 * @param {Scene} scene
 */
export function paintSenses(painter, { pieces }) {
  const { terrain, isOverArt, palette } = painter;
  const watchers = pieces.filter((piece) => piece.hasSenses);
  if (watchers.length > MOST_CONES) return;
  for (const piece of watchers) {
    const { x, y, character } = piece;
    const colour = colourOf(painter, piece);
    const reach = grown({ x, y, width: 1, height: 1 }, character.sight);
    const laps = terrain
      .lapsOf(reach)
      .filter(([dx, dy]) => overlap(painter.seen, { ...reach, x: reach.x + dx, y: reach.y + dy }));
    const outline = laps.length ? sightOutline(terrain, piece) : [];
    for (const lap of laps) paintCone(painter, piece, outline, lap, colour);
    const radius = Math.max(painter.camera.scale * 0.06, 1);
    const heard = character.hearing
      ? cellsWithin(terrain, [x, y], character.actions, character.hearing)
      : [];
    for (const number of heard) {
      painter.circle(painter.centre(...terrain.cellOf(number)), radius);
      if (isOverArt) painter.stroke(faded(palette.board, 0.6), 3);
      painter.fill(faded(colour, isOverArt ? 1 : 0.5));
    }
  }
}

/**
 * Darken what the player does not see, and tint what it does.
 * @param {Painter} painter
 * @param {Set<number>} view
 */
export function paintFog(painter, view) {
  const { terrain, palette } = painter;
  fillCells(painter, (x, y) => !view.has(terrain.numberOf(x, y)), faded(palette.fog, FOG));
  fillCells(painter, (x, y) => view.has(terrain.numberOf(x, y)), faded(palette.place, 0.16));
}

/**
 * Paint a dotted line from a character to the cell that it is on its way to.
 * @param {Painter} painter
 * @param {Piece} piece
 */
export function paintGoal(painter, piece) {
  const { x, y, goal } = piece;
  if (!goal || Math.hypot(goal[0] - x, goal[1] - y) < 1) return;
  const [end, colour] = [painter.centre(...goal), faded(colourOf(painter, piece), 0.75)];
  painter.line([painter.centre(x, y), end]).stroke(colour, 1.5, [1, 6]);
  painter.circle(end, painter.camera.scale * 0.22).stroke(colour, 1.5);
}

/**
 * Paint the edges of the floor on which a hunter makes a piece bolt. They move with it.
 * @param {Painter} painter
 * @param {Piece} piece
 */
export function paintBoltingLine(painter, { x, y, character }) {
  const { terrain, context } = painter;
  const near = cellsWithin(terrain, [x, y], character.actions, character.bolts);
  context.beginPath();
  for (const [column, row] of [...near].map((number) => terrain.cellOf(number))) {
    for (const [dx, dy] of [Xolemas.STEPS.N, Xolemas.STEPS.E, Xolemas.STEPS.S, Xolemas.STEPS.W]) {
      if (near.has(terrain.numberOf(column + dx, row + dy))) continue;
      if (terrain.isSolid(column + dx, row + dy)) continue;
      const [left, top] = [column + x - Math.round(x) + dx / 2, row + y - Math.round(y) + dy / 2];
      context.moveTo(...painter.centre(left - dy / 2, top - dx / 2));
      context.lineTo(...painter.centre(left + dy / 2, top + dx / 2));
    }
  }
  painter.stroke(faded(painter.palette.danger, 0.55), 1.5, [4, 6]);
}

/**
 * @param {Painter} painter
 * @param {Piece} piece
 */
function colourOf({ looks, theme }, { number }) {
  return lineColour(looks.costumes[number][theme], theme);
}

/**
 * Sight all round is fainter than a cone. On art, the light brings some plain floor with it.
 * @param {Painter} painter
 * @param {Piece} piece
 * @param {Point[]} outline
 * @param {Point} lap
 * @param {string} colour
 */
function paintCone(painter, { x, y, character }, outline, [dx, dy], colour) {
  const { isOverArt, palette } = painter;
  const strength = character.arc === 360 ? 0.4 : 1;
  const [near, far] = isOverArt
    ? [
        faded(mixed(colour, palette.board, 0.3), 0.62 * strength),
        faded(mixed(colour, palette.board, 0.45), 0.42 * strength),
      ]
    : [faded(colour, 0.42 * strength), faded(colour, 0.17 * strength)];
  const radius = character.sight * painter.camera.scale;
  const corners = outline.map(([across, down]) => painter.centre(across + dx, down + dy));
  painter.line(corners, true);
  painter.fill(painter.glow(painter.centre(x + dx, y + dy), radius, [0, near], [1, far]));
  if (isOverArt) painter.stroke(faded(colour, 0.9), 1);
}
