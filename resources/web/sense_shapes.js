// The shapes of what a character sees and hears, for drawing.

import { modulo } from "./geometry.js";

/** @typedef {import("./geometry.js").Terrain} Terrain */

const RAYS_A_CELL = 12;
const MOST_RAYS = 300;
const FARTHEST_DRAWN = 128;
const MOST_CELLS_HEARD = 600;

/**
 * Return the corners of a piece's cone of sight, as far as walls and obstacles let it reach.
 * @param {Terrain} terrain
 * @param {Piece} piece
 * @returns {Point[]}
 */
export function sightOutline(terrain, { x, y, heading, character }) {
  const arc = (character.arc * Math.PI) / 180;
  const reach = Math.min(character.sight, terrain.width + terrain.height, FARTHEST_DRAWN) + 0.05;
  const rays = Math.min(Math.ceil(arc * reach * RAYS_A_CELL) + 2, MOST_RAYS);
  /** @type {Point[]} */
  const corners = character.arc === 360 ? [] : [[x, y]];
  for (let ray = 0; ray < rays; ray++) {
    const angle = (heading * Math.PI) / 180 + arc * (ray / (rays - 1) - 0.5);
    const [dx, dy] = [Math.sin(angle), -Math.cos(angle)];
    const length = rayLength(terrain, [x, y], [dx, dy], reach);
    corners.push([x + dx * length, y + dy * length]);
  }
  return corners;
}

/**
 * As in the rules, a line of sight meets one cell for each step along its longer axis. So it may
 * graze the corner of a wall, and walls must be drawn over the cone.
 * @param {Terrain} terrain
 * @param {Point} origin
 * @param {Point} way
 * @param {number} reach
 */
function rayLength(terrain, [x, y], [dx, dy], reach) {
  const [from, along] = Math.abs(dx) > Math.abs(dy) ? [x, dx] : [y, dy];
  const passed = modulo(from * Math.sign(along), 1);
  let [lastX, lastY, last] = [Math.round(x), Math.round(y), 0];
  for (let step = 1; last < reach; step++) {
    const length = (step - passed) / Math.abs(along);
    const [column, row] = [Math.round(x + dx * length), Math.round(y + dy * length)];
    const isDiagonal = column !== lastX && row !== lastY;
    if (isDiagonal && terrain.isSolid(column, lastY) && terrain.isSolid(lastX, row)) {
      return Math.min((length + last) / 2, reach);
    }
    if (terrain.isSolid(column, row)) return Math.min(length - 0.1, reach);
    [lastX, lastY, last] = [column, row, length];
  }
  return reach;
}

/**
 * Return the numbers of the cells within so many steps. Of very many, only the nearest.
 * @param {Terrain} terrain
 * @param {Point} origin
 * @param {Action[]} actions
 * @param {number} steps
 */
export function cellsWithin(terrain, [x, y], actions, steps) {
  let ring = [terrain.numberOf(Math.round(x), Math.round(y))].filter((number) => number >= 0);
  const reached = new Set(ring);
  for (let step = 0; step < steps && ring.length && reached.size <= MOST_CELLS_HEARD; step++) {
    ring = ring.flatMap((number) => {
      const [column, row] = terrain.cellOf(number);
      return actions.flatMap((action) => {
        const [dx, dy] = Xolemas.STEPS[action];
        const next = terrain.numberOf(column + dx, row + dy);
        if (reached.has(next) || terrain.isSolid(column + dx, row + dy)) return [];
        reached.add(next);
        return [next];
      });
    });
  }
  return reached;
}
