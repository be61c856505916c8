// The small map in a corner of a board that does not show its whole level.

import { faded } from "./colours.js";
import { grown, holds, middle, overlap } from "./geometry.js";
import { paintArt } from "./ground.js";
import { zonesOf } from "./objectives.js";
import { newContext } from "./painter.js";
import { bodyBox, extentOf } from "./pieces.js";

/** @typedef {import("./painter.js").Painter} Painter */

const [WIDEST, TALLEST] = [190, 150];
/** The most that it takes of the view's width or height. */
const SHARE = 0.28;
const [INSET, PADDING, CLEARANCE] = [12, 4, 20];

export class Minimap {
  #ground = newContext(1, 1);
  #key = "";
  #corner = 0;

  /**
   * Paint it in a corner that is clear of characters. Return its box, or none if it is not needed.
   * @param {Painter} painter
   * @param {Scene} scene
   * @returns {Box[]}
   */
  paint(painter, scene) {
    const { context, terrain, view, palette } = painter;
    if (holds(grown(view, 1), { ...painter.board, x: 0, y: 0 })) return [];
    const scale = Math.min(
      Math.min(view.width * SHARE, WIDEST) / terrain.width,
      Math.min(view.height * SHARE, TALLEST) / terrain.height,
    );
    const [width, height] = [terrain.width, terrain.height].map((side) => Math.ceil(side * scale));
    const boxes = [view.width - INSET - width, INSET].flatMap((x) =>
      [view.height - INSET - height, INSET].map((y) => ({ x, y, width, height })),
    );
    const characters = scene.pieces.filter((piece) => !piece.character.isObstacle);
    const taken = characters.map((piece) => grown(bodyBox(painter, piece), CLEARANCE));
    const clear = [this.#corner, 0, 1, 2, 3].find(
      (at) => !taken.some((one) => overlap(one, boxes[at])),
    );
    this.#corner = clear ?? this.#corner;
    const box = boxes[this.#corner];
    const small = painter.with({ camera: { scale, left: box.x, top: box.y } });
    painter.apart(() => {
      context.globalAlpha = clear === undefined ? 0.25 : 1;
      painter.roundBox(grown(box, PADDING), 5).fill(palette.board).stroke(palette.faint, 1);
      context.clip();
      context.drawImage(this.#groundOf(small, width, height), box.x, box.y, width, height);
      painter.roundBox(small.pixels(painter.seen), 0).fill(faded(palette.text, 0.08));
      painter.stroke(palette.text, 1);
      paintMarks(small, scene, characters);
    });
    return [grown(box, PADDING)];
  }

  /**
   * @param {Painter} small
   * @param {number} width
   * @param {number} height
   */
  #groundOf(small, width, height) {
    const key = [width, height, small.ratio, small.theme].join();
    if (key !== this.#key) {
      this.#key = key;
      const camera = { ...small.camera, left: 0, top: 0 };
      const painter = small.with({
        context: this.#ground,
        camera,
        view: { x: 0, y: 0, width, height },
      });
      painter.clear();
      painter.context.imageSmoothingEnabled = camera.scale * small.ratio < 3;
      painter.context.imageSmoothingQuality = "high";
      if (painter.isOverArt) paintArt(painter);
      else
        painter.context.drawImage(
          flatWalls(painter),
          0,
          0,
          painter.board.width,
          painter.board.height,
        );
    }
    return this.#ground.canvas;
  }
}

/**
 * Return an image of the walls, with one pixel a cell.
 * @param {Painter} painter
 */
function flatWalls({ terrain, palette }) {
  const context = newContext(terrain.width, terrain.height);
  context.fillStyle = palette.wall;
  terrain.rows.forEach((row, y) => {
    for (const run of row.matchAll(/#+/g)) context.fillRect(run.index, y, run[0].length, 1);
  });
  for (const number of terrain.filled) context.fillRect(...terrain.cellOf(number), 1, 1);
  return context.canvas;
}

/**
 * Paint the exit, the pen, the items and the characters. Hunters are square.
 * @param {Painter} small
 * @param {Scene} scene
 * @param {Piece[]} characters
 */
function paintMarks(small, scene, characters) {
  const { looks, palette, theme } = small;
  /** @type {(centre: Point, reach: number) => Box} */
  const dot = ([x, y], reach) => grown({ x, y, width: 0, height: 0 }, reach);
  for (const { box, tone } of zonesOf(small, scene).filter((zone) => zone.role !== "plain")) {
    small.roundBox(grown(box, 1.5), 1).stroke(palette[tone], 1.5);
  }
  for (const { x, y, group } of scene.items) {
    const look = looks.items[group];
    // The last few of many items are hard to find.
    const isRare = !look.isMany || scene.items.length < 200;
    if (isRare) small.fillBox(dot(small.centre(x, y), 1.25), look[theme]);
  }
  for (const piece of characters.filter((one) => !one.isGhost && one.caughtAge === null)) {
    small.roundBox(
      dot(middle(small.pixels(extentOf(piece))), 3.5),
      piece.character.role === "prey" ? 3.5 : 1,
    );
    small.fill(looks.costumes[piece.number][theme]);
    small.stroke(piece.isPlayer ? palette.text : palette.board, piece.isPlayer ? 1.5 : 1);
  }
}
