// Turns the app's polygons into images of figures and items, and keeps them.

import { faded, mixed } from "./colours.js";
import { newContext } from "./painter.js";

const MOST_KEPT = 600;
const LARGEST_FIGURE = 384;
/** The width of an item's glow, as a multiple of its own. */
const GLOW = 2.1;

export class Drawings {
  /** @type {Map<string, HTMLCanvasElement>} */
  #kept = new Map();
  #looks;

  /**
   * @param {Looks} looks
   * @param {ImageBitmap[]} images The level's art and the designer's sprites.
   */
  constructor(looks, images) {
    this.#looks = looks;
    this.images = images;
  }

  /**
   * Return a figure with a rim, in the middle of a square of the looks' `canvas` side.
   * @param {number} figure
   * @param {string} pose
   * @param {string} colour
   * @param {string} rim
   * @param {number} pixels The side at which it will be shown.
   */
  figure(figure, pose, colour, rim, pixels) {
    // It is larger than it is shown, so that it stays sharp between pixels and at a slant.
    const size = Math.min(Math.ceil((pixels * 1.5) / 8) * 8, LARGEST_FIGURE);
    return this.#keep([figure, pose, colour, rim].join(), size, (context) => {
      const { figures, canvas } = this.#looks;
      const parts = figures[figure][pose];
      context.scale(size / canvas, size / canvas);
      context.lineJoin = "round";
      context.strokeStyle = rim;
      context.lineWidth = 2 * Math.max(this.#looks.rim, canvas / size);
      for (const part of parts) context.stroke(this.#outline(part));
      this.#fill(context, parts, colour, 1);
    });
  }

  /**
   * Return an item in the middle of a square that its glow fills.
   * @param {number} group
   * @param {Theme} theme
   * @param {number} pixels
   */
  item(group, theme, pixels) {
    const look = this.#looks.items[group];
    const size = Math.ceil(look.glows ? pixels * GLOW : pixels + 2);
    return this.#keep(["item", group, theme, pixels].join(), size, (context) => {
      if (look.glows) {
        const glow = context.createRadialGradient(0, 0, 0, 0, 0, size / 2);
        glow.addColorStop(0.3, faded(look[theme], 0.6));
        glow.addColorStop(0.65, faded(look[theme], 0.18));
        glow.addColorStop(1, faded(look[theme], 0));
        context.fillStyle = glow;
        context.fillRect(-size / 2, -size / 2, size, size);
      }
      context.scale(pixels / this.#looks.side, pixels / this.#looks.side);
      // On a light board, a pale facet would leave a hole in the figure.
      this.#fill(context, look.parts, look[theme], theme === "light" ? 0.7 : 1);
    });
  }

  /**
   * @param {string} name
   * @param {number} size
   * @param {(context: CanvasRenderingContext2D) => void} paint It paints about the origin.
   */
  #keep(name, size, paint) {
    let image = this.#kept.get(`${name} ${size}`);
    if (!image) {
      if (this.#kept.size >= MOST_KEPT) this.#kept.clear();
      const context = newContext(size, size);
      context.translate(size / 2, size / 2);
      paint(context);
      this.#kept.set(`${name} ${size}`, (image = context.canvas));
    }
    return image;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number[]} parts
   * @param {string} colour
   * @param {number} paleness How much of their whiteness the pale parts keep.
   */
  #fill(context, parts, colour, paleness) {
    for (const part of parts) {
      const { ink } = this.#looks.parts[part];
      if (typeof ink === "string") context.fillStyle = ink;
      else if (ink > 0) context.fillStyle = mixed(colour, "#ffffff", ink * paleness);
      else context.fillStyle = mixed(colour, "#000000", -ink);
      context.fill(this.#outline(part));
    }
  }

  /** @param {number} part */
  #outline(part) {
    const { corners } = this.#looks.parts[part];
    const path = new Path2D();
    for (let at = 0; at < corners.length; at += 2) path.lineTo(corners[at], corners[at + 1]);
    path.closePath();
    return path;
  }
}
