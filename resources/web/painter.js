// What every part of a frame is painted with: a canvas, a camera, and the theme's colours.

/**
 * Return the context of a new canvas, which is not on the page.
 * @param {number} width
 * @param {number} height
 */
export function newContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** Sizes are in CSS pixels, each of which is `ratio` pixels of the canvas. */
export class Painter {
  /** @type {Theme} */
  theme = "dark";
  ratio = 1;
  /** Whether the visitor has asked for less motion. */
  isCalm = false;
  /** The part of the page that is painted. */
  view = { x: 0, y: 0, width: 1, height: 1 };
  /** The pixels a cell, and where the top left corner of cell [0, 0] is. */
  camera = { scale: 1, left: 0, top: 0 };

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Content} content
   * @param {import("./geometry.js").Terrain} terrain
   * @param {import("./drawings.js").Drawings} drawings
   */
  constructor(context, content, terrain, drawings) {
    this.context = context;
    this.content = content;
    this.looks = content.looks;
    this.terrain = terrain;
    this.drawings = drawings;
    /** Whether the ground is the level's own art, on which marks need a backing to be seen. */
    this.isOverArt = content.looks.art !== null;
  }

  get palette() {
    return this.looks.palettes[this.theme];
  }

  /** The level's box. */
  get board() {
    return this.pixels(this.terrain.box);
  }

  /** The cells in view. */
  get seen() {
    const { scale, left, top } = this.camera;
    const { width, height } = this.view;
    return { x: -left / scale, y: -top / scale, width: width / scale, height: height / scale };
  }

  /**
   * Return a painter like this one, for another canvas or camera.
   * @param {Partial<Painter>} changes
   * @returns {Painter}
   */
  with(changes) {
    const other = new Painter(this.context, this.content, this.terrain, this.drawings);
    return Object.assign(other, this, changes);
  }

  /** Give the canvas the size of the view, and empty it. */
  clear() {
    const { context, ratio, view } = this;
    const [width, height] = [Math.round(view.width * ratio), Math.round(view.height * ratio)];
    if (context.canvas.width !== width || context.canvas.height !== height) {
      Object.assign(context.canvas, { width, height });
    }
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.scale(ratio, ratio);
    context.lineCap = context.lineJoin = "round";
  }

  /**
   * Return the pixel at the centre of a cell.
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  centre(x, y) {
    const { scale, left, top } = this.camera;
    return [left + (x + 0.5) * scale, top + (y + 0.5) * scale];
  }

  /**
   * Return a box of cells in pixels.
   * @param {Box} cells
   */
  pixels({ x, y, width, height }) {
    const { scale, left, top } = this.camera;
    return {
      x: left + x * scale,
      y: top + y * scale,
      width: width * scale,
      height: height * scale,
    };
  }

  /**
   * Paint something without its transform, clip or style reaching what comes after.
   * @param {(context: CanvasRenderingContext2D) => void} paint
   */
  apart(paint) {
    this.context.save();
    paint(this.context);
    this.context.restore();
  }

  /** @param {Box} box */
  clip({ x, y, width, height }) {
    this.context.beginPath();
    this.context.rect(x, y, width, height);
    this.context.clip();
  }

  /**
   * @param {Box} box
   * @param {string | CanvasGradient} fill
   */
  fillBox({ x, y, width, height }, fill) {
    this.context.fillStyle = fill;
    this.context.fillRect(x, y, width, height);
  }

  /**
   * Begin a box with round corners. Like `circle` and `line`, it is painted by `fill` and `stroke`.
   * @param {Box} box
   * @param {number} radius
   */
  roundBox({ x, y, width, height }, radius) {
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, radius);
    return this;
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   */
  circle([x, y], radius) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    return this;
  }

  /**
   * @param {number[][]} points
   * @param {boolean} [isClosed]
   */
  line(points, isClosed = false) {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    if (isClosed) this.context.closePath();
    return this;
  }

  /** @param {string | CanvasGradient} fill */
  fill(fill) {
    this.context.fillStyle = fill;
    this.context.fill();
    return this;
  }

  /**
   * @param {string} colour
   * @param {number} width
   * @param {number[]} [dashes]
   */
  stroke(colour, width, dashes = []) {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width });
    this.context.setLineDash(dashes);
    this.context.stroke();
    return this;
  }

  /**
   * Return a round gradient.
   * @param {Point} centre
   * @param {number} radius
   * @param {[at: number, colour: string][]} stops
   */
  glow([x, y], radius, ...stops) {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius);
    for (const [at, colour] of stops) gradient.addColorStop(at, colour);
    return gradient;
  }
}
