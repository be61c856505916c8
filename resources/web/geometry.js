// Numbers, boxes and the cells of a level.

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(value: number, period: number) => number} */
export const modulo = (value, period) => ((value % period) + period) % period;

/**
 * Return a difference the short way round a circle of some length.
 * @type {(value: number, period: number) => number}
 */
export const shortWay = (value, period) => modulo(value + (period >> 1), period) - (period >> 1);

/** @type {(box: Box) => Point} */
export const middle = (box) => [box.x + box.width / 2, box.y + box.height / 2];

/** @type {(box: Box, by: number) => Box} */
export const grown = ({ x, y, width, height }, by) => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/** @type {(one: Box, other: Box) => boolean} */
export const overlap = (one, other) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;

/** @type {(outer: Box, inner: Box) => boolean} */
export const holds = (outer, inner) =>
  outer.x <= inner.x &&
  outer.y <= inner.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

/** @type {(one: Box, other: Box) => Box} */
export const union = (one, other) => {
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
  const width = Math.max(one.x + one.width, other.x + other.width) - x;
  return { x, y, width, height: Math.max(one.y + one.height, other.y + other.height) - y };
};

/** The ground of a level. Its cells are numbered row by row. */
export class Terrain {
  /** @param {Content} content */
  constructor({ data, characters, starts }) {
    this.width = data.width;
    this.height = data.height;
    this.box = { x: 0, y: 0, width: data.width, height: data.height };
    this.rows = data.map;
    this.wraps = data.edges === "wrap";
    this.isOpen = data.edges === "open";
    /** The cells under the obstacles that stand in the same place in every game. */
    this.filled = new Set(
      characters.flatMap(({ isFixed, bodies }, number) => {
        const [x, y, facing] = starts[0][number];
        const body = isFixed ? bodies["NESW".indexOf(facing)] : [];
        return body.map(([dx, dy]) => this.numberOf(x + dx, y + dy));
      }),
    );
  }

  /**
   * Return a cell's number, or -1 if it is off the board.
   * @param {number} x
   * @param {number} y
   */
  numberOf(x, y) {
    if (this.wraps) return modulo(y, this.height) * this.width + modulo(x, this.width);
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? y * this.width + x : -1;
  }

  /**
   * @param {number} number
   * @returns {Point}
   */
  cellOf(number) {
    return [number % this.width, Math.floor(number / this.width)];
  }

  /**
   * Return "#" for a wall, a digit for slow ground, or ".". Off the board there is no wall.
   * @param {number} x
   * @param {number} y
   */
  mark(x, y) {
    return this.rows[y]?.[x] ?? ".";
  }

  /**
   * Return whether a wall, an obstacle or the board's edge stops sight and steps at a cell.
   * @param {number} x
   * @param {number} y
   */
  isSolid(x, y) {
    const number = this.numberOf(x, y);
    return number < 0 || this.filled.has(number) || this.mark(...this.cellOf(number)) === "#";
  }

  /**
   * Return the x and y from one cell to another, the short way round if the edges wrap.
   * @param {Point | Pose} from
   * @param {Point | Pose} to
   * @returns {Point}
   */
  offset(from, to) {
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    return this.wraps ? [shortWay(dx, this.width), shortWay(dy, this.height)] : [dx, dy];
  }

  /**
   * Return the Manhattan distance between two cells.
   * @param {Point | Pose} from
   * @param {Point | Pose} to
   */
  distance(from, to) {
    const [dx, dy] = this.offset(from, to);
    return Math.abs(dx) + Math.abs(dy);
  }

  /**
   * Return the shifts at which a box of cells shows on the board: several across a wrapping edge.
   * @param {Box} box
   * @returns {Point[]}
   */
  lapsOf(box) {
    if (!this.wraps || holds(this.box, box)) return [[0, 0]];
    /** @type {Point[]} */
    const laps = [-1, 0, 1].flatMap((across) =>
      [-1, 0, 1].map((down) => /** @type {Point} */ ([across * this.width, down * this.height])),
    );
    return laps.filter(([dx, dy]) => overlap(this.box, { ...box, x: box.x + dx, y: box.y + dy }));
  }
}
