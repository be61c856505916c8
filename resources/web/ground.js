// Paints the floor and the walls, plain or as the level's own art.

import { faded, lit } from "./colours.js";
import { newContext } from "./painter.js";

/** @typedef {import("./painter.js").Painter} Painter */

/** The heights of a wall's top edge, its front and its shadow, in cells. */
const [LIT, FRONT, SHADOW] = [0.08, 0.25, 0.17];
const SMALLEST_RIPPLE = 12;

/** Keeps the floor and the walls as two images, so that cones can be painted between them. */
export class Ground {
  #floor = newContext(1, 1);
  #walls = newContext(1, 1);
  #key = "";

  /** @param {Painter} painter */
  paintFloor(painter) {
    const key = JSON.stringify([painter.camera, painter.view, painter.ratio, painter.theme]);
    if (key !== this.#key) {
      this.#key = key;
      paintFloor(painter.with({ context: this.#floor }));
      paintWalls(painter.with({ context: this.#walls }), this.#floor.canvas);
    }
    copy(painter, this.#floor.canvas);
  }

  /** @param {Painter} painter */
  paintWalls(painter) {
    copy(painter, this.#walls.canvas);
  }
}

/**
 * Paint the level's art, toned towards the theme's floor, with the cells that were changed by hand.
 * @param {Painter} painter
 */
export function paintArt(painter) {
  const { context, looks, palette, terrain } = painter;
  if (!looks.art) return;
  const { width, height, veil, added, cleared } = looks.art;
  const image = painter.drawings.images[looks.art.image];
  const box = painter.pixels({ x: 0, y: 0, width, height });
  painter.apart(() => {
    painter.clip(painter.board);
    // Enlarged, its pixels stay square.
    context.imageSmoothingEnabled = box.width * painter.ratio < image.width;
    context.imageSmoothingQuality = "high";
    context.drawImage(image, box.x, box.y, box.width, box.height);
    painter.fillBox(box, faded(palette.board, veil[painter.theme]));
  });
  /** @type {(cells: number[], fill: string) => void} */
  const cover = (cells, fill) => {
    for (const [x, y] of cells.map((number) => terrain.cellOf(number))) {
      painter.fillBox(painter.pixels({ x, y, width: 1, height: 1 }), fill);
    }
  };
  cover(cleared, faded(palette.board, 0.88));
  cover(added, palette.wall);
}

/**
 * Fill the cells in view that pass a test, a row's neighbours at a time.
 * @param {Painter} painter
 * @param {(x: number, y: number) => boolean} test
 * @param {string} fill
 * @param {number} [top] With `height`, the band of each cell that is filled.
 * @param {number} [height]
 */
export function fillCells(painter, test, fill, top = 0, height = 1) {
  const { left, right, upper, lower } = cellsInView(painter);
  for (let y = upper; y < lower; y++) {
    for (let x = left; x < right; x++) {
      const start = x;
      while (x < right && test(x, y)) x++;
      if (x === start) continue;
      painter.fillBox(painter.pixels({ x: start, y: y + top, width: x - start, height }), fill);
    }
  }
}

/** @param {Painter} painter */
function cellsInView({ seen, terrain }) {
  return {
    left: Math.max(Math.floor(seen.x), 0),
    right: Math.min(Math.ceil(seen.x + seen.width), terrain.width),
    upper: Math.max(Math.floor(seen.y), 0),
    lower: Math.min(Math.ceil(seen.y + seen.height), terrain.height),
  };
}

/**
 * @param {Painter} painter
 * @param {HTMLCanvasElement} layer
 */
function copy({ context, ratio }, layer) {
  context.drawImage(layer, 0, 0, layer.width / ratio, layer.height / ratio);
}

/** @param {Painter} painter */
function paintFloor(painter) {
  const { palette, terrain, view, camera, ratio } = painter;
  const floor = terrain.isOpen ? view : painter.board;
  painter.clear();
  painter.fillBox(floor, palette.board);
  painter.apart(() => {
    painter.clip(floor);
    const thin = Math.max(Math.floor(ratio), 1) / ratio;
    for (let x = camera.left % camera.scale; x < view.width; x += camera.scale) {
      painter.fillBox({ ...view, x, width: thin }, palette.grid);
    }
    for (let y = camera.top % camera.scale; y < view.height; y += camera.scale) {
      painter.fillBox({ ...view, y, height: thin }, palette.grid);
    }
  });
  if (painter.isOverArt) painter.fillBox(painter.board, palette.board);
  paintArt(painter);
  paintSlowGround(painter);
}

/**
 * The slower it is, the deeper its tint and the more ripples it has.
 * @param {Painter} painter
 */
function paintSlowGround(painter) {
  const { looks, palette, terrain } = painter;
  const { scale } = painter.camera;
  const { left, right, upper, lower } = cellsInView(painter);
  for (let y = upper; y < lower; y++) {
    for (let x = left; x < right; x++) {
      const slowness = Number(terrain.mark(x, y));
      if (!(slowness > 1)) continue;
      const tint = faded(palette.slow, looks.slowOpacity[slowness]);
      painter.fillBox(painter.pixels({ x, y, width: 1, height: 1 }), tint);
      const count = scale < SMALLEST_RIPPLE ? 0 : Math.min((slowness >> 1) + 1, 4);
      for (let ripple = 0; ripple < count; ripple++) {
        const [across, down] = [x + 0.36 * ((ripple % 2) - 0.5), y + (ripple + 0.5) / count - 0.5];
        painter.line([painter.centre(across - 0.13, down), painter.centre(across + 0.13, down)]);
        painter.stroke(faded(palette.slow, 0.65), Math.max(scale * 0.05, 1));
      }
    }
  }
}

/**
 * Plain walls have a lit top edge and a darker front. Those of art are cut from the floor's image.
 * @param {Painter} painter
 * @param {HTMLCanvasElement} floor
 */
function paintWalls(painter, floor) {
  const { palette, terrain } = painter;
  const isDark = painter.theme === "dark";
  /** @type {(x: number, y: number) => boolean} */
  const isWall = (x, y) => terrain.mark(x, y) === "#";
  painter.clear();
  fillCells(painter, isWall, palette.wall);
  if (painter.isOverArt) {
    painter.apart((context) => {
      context.globalCompositeOperation = "source-in";
      copy(painter, floor);
    });
  } else {
    const edge = lit(palette.wall, isDark ? 1.28 : 1.08);
    const front = lit(palette.wall, isDark ? 0.69 : 0.82);
    const shadow = faded(palette.fog, isDark ? 0.4 : 0.13);
    fillCells(painter, (x, y) => isWall(x, y) && !isWall(x, y - 1), edge, 0, LIT);
    fillCells(painter, (x, y) => isWall(x, y) && !isWall(x, y + 1), front, 1 - FRONT, FRONT);
    fillCells(painter, (x, y) => !isWall(x, y) && isWall(x, y - 1), shadow, 0, SHADOW);
  }
  const dashes = terrain.wraps ? [6, 5] : terrain.isOpen ? [1, 4] : [];
  painter.roundBox(painter.board, 2).stroke(palette.wall, 1.5, dashes);
}
