// Where the board looks: at the whole level if that can be read, and else at the action.

import { clamp, grown, holds, middle } from "./geometry.js";
import { extentOf } from "./pieces.js";

/** In pixels a cell. A level that would be smaller as a whole is shown from closer. */
const SMALLEST_READABLE = 11;
const LARGEST_CELL = 96;
/** The cells round a whole level that are kept for the headgear of those at its edge. */
const HEADROOM = 0.2;
/** The cells that a close view shows along its shorter side, as far as the next limits allow. */
const CELLS_ACROSS = 22;
const CLOSE_SCALES = [20, 32];
/** As shares of the view: how far the action may stray before the camera sets off, and at most. */
const [SLACK, LEASH] = [0.08, 0.36];
/** Of the critically damped spring that draws the camera along, per second. */
const STIFFNESS = 5;

/** Follows a target along one axis, in cells. */
class Spring {
  speed = 0;

  /** @param {number} at */
  constructor(at) {
    this.at = this.goal = at;
  }

  /**
   * @param {number} wish
   * @param {number} slack
   * @param {number} seconds
   */
  follow(wish, slack, seconds) {
    this.goal = clamp(this.goal, wish - slack, wish + slack);
    const [gap, decay] = [this.at - this.goal, Math.exp(-STIFFNESS * seconds)];
    const pull = (this.speed + gap * STIFFNESS) * seconds;
    this.at = this.goal + (gap + pull) * decay;
    this.speed = (this.speed - pull * STIFFNESS) * decay;
  }
}

export class AutoCamera {
  /** @type {Spring[] | null} */
  #springs = null;
  isMoving = false;
  /**
   * Where the player is or, without one, a prey.
   * @type {Point}
   */
  followed = [0, 0];

  /** Forget where it was looking. */
  reset() {
    this.#springs = null;
  }

  /**
   * Move on, and return the camera. Cells lie on whole pixels of the canvas, so no seams show.
   * @param {import("./painter.js").Painter} painter
   * @param {Scene} scene
   * @param {number} seconds
   */
  aim({ terrain, view, ratio }, scene, seconds) {
    const scale = Math.max(Math.floor(scaleFor(terrain, view) * ratio), 1) / ratio;
    const spans = [view.width / scale, view.height / scale];
    const sides = [terrain.width, terrain.height];
    const free = scene.pieces.filter((piece) => !piece.isGhost && piece.caughtAge === null);
    const followed =
      scene.pieces.find((piece) => piece.isPlayer) ??
      free.find((piece) => piece.character.role === "prey") ??
      scene.pieces.findLast((piece) => piece.character.role === "prey") ??
      scene.pieces[0];
    const own = (this.followed = middle(extentOf(followed)));
    const isAtHome =
      spans.every((span, axis) => span >= sides[axis]) &&
      holds(grown(terrain.box, 1), extentOf(followed));
    const wish = isAtHome ? middle(terrain.box) : drawnToOpponents(followed, free, spans);
    this.#springs ??= wish.map((at) => new Spring(at));
    this.isMoving = false;
    const [left, top] = this.#springs.map((spring, axis) => {
      const [span, side] = [spans[axis], sides[axis]];
      spring.follow(wish[axis], isAtHome ? 0 : span * SLACK, seconds);
      if (!isAtHome)
        spring.at = clamp(spring.at, own[axis] - span * LEASH, own[axis] + span * LEASH);
      this.isMoving ||= Math.abs(spring.speed) * scale > 2;
      const spare = terrain.isOpen ? Infinity : Math.max((side - span) / 2 + HEADROOM, 0);
      const centre = clamp(spring.at, side / 2 - spare, side / 2 + spare);
      return Math.round((span / 2 - centre) * scale * ratio) / ratio;
    });
    return { scale, left, top };
  }
}

/**
 * @param {import("./geometry.js").Terrain} terrain
 * @param {Box} view
 */
function scaleFor(terrain, view) {
  const { width, height } = grown(terrain.box, terrain.isOpen ? 2 : HEADROOM);
  const whole = Math.min(view.width / width, view.height / height, LARGEST_CELL);
  if (whole >= SMALLEST_READABLE) return whole;
  return clamp(Math.min(view.width, view.height) / CELLS_ACROSS, CLOSE_SCALES[0], CLOSE_SCALES[1]);
}

/**
 * Return a point by a piece, drawn towards its opponents: the nearer they are, the more.
 * @param {Piece} followed
 * @param {Piece[]} pieces
 * @param {number[]} spans The view's size in cells.
 */
function drawnToOpponents(followed, pieces, [across, down]) {
  const against = followed.character.role === "prey" ? "hunter" : "prey";
  let [pullX, pullY, total] = [0, 0, 1];
  for (const { x, y } of pieces.filter((piece) => piece.character.role === against)) {
    const [dx, dy] = [x - followed.x, y - followed.y];
    const weight = Math.max(1 - Math.hypot(dx / across, dy / down), 0);
    [pullX, pullY, total] = [pullX + dx * weight, pullY + dy * weight, total + weight];
  }
  const [x, y] = middle(extentOf(followed));
  return [x + pullX / total, y + pullY / total];
}
