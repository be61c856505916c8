// Paints what the sides play for: zones, the exit, marked places and items.

import { faded } from "./colours.js";
import { grown, middle, overlap } from "./geometry.js";

/** @typedef {import("./painter.js").Painter} Painter */

const DOOR = [
  [-4, -26, -26, -26, -26, 26, -4, 26],
  [-8, 0, 28, 0],
  [14, -14, 28, 0, 14, 14],
];

/**
 * Return each zone with its box in pixels, and the palette's name for its colour.
 * @param {Painter} painter
 * @param {Scene} scene
 */
export function zonesOf(painter, { stillNeeded }) {
  const tones = { plain: "muted", pen: "pen", exit: stillNeeded ? "danger" : "exit" };
  return painter.content.data.zones.map((zone, number) => {
    const role = painter.looks.zones[number];
    return { name: zone.name, role, box: painter.pixels(zone), tone: tones[role] };
  });
}

/**
 * Tint the floor of the zones. Walls are painted over this.
 * @param {Painter} painter
 * @param {Scene} scene
 */
export function tintZones(painter, scene) {
  for (const { role, box, tone } of zonesOf(painter, scene)) {
    if (role === "exit" && painter.isOverArt)
      painter.fillBox(box, faded(painter.palette.board, 0.55));
    painter.fillBox(box, faded(painter.palette[tone], role === "plain" ? 0.08 : 0.17));
  }
}

/**
 * Paint the edges of the zones, and the marked places.
 * @param {Painter} painter
 * @param {Scene} scene
 */
export function paintZones(painter, scene) {
  const { palette, isOverArt } = painter;
  for (const { role, box, tone } of zonesOf(painter, scene)) {
    if (role === "exit") {
      paintExit(painter, box, palette[tone], scene.stillNeeded > 0);
      continue;
    }
    painter.roundBox(grown(box, -1), 3);
    if (isOverArt) painter.stroke(faded(palette.board, 0.5), 4);
    painter.stroke(faded(palette[tone], isOverArt ? 1 : 0.7), 1.2, [5, 7]);
  }
  for (const [x, y] of painter.looks.places.map((place) => place.cell)) {
    const corners = [-0.5, 0.5].flatMap((by) => [
      painter.centre(x + by, y),
      painter.centre(x, y + by),
    ]);
    painter
      .line(corners, true)
      .fill(isOverArt ? faded(palette.board, 0.7) : faded(palette.place, 0.25));
    painter.stroke(palette.place, 1.5);
  }
}

/**
 * Paint the items that are left, on whole pixels of the canvas.
 * @param {Painter} painter
 * @param {Scene} scene
 */
export function paintItems(painter, { items }) {
  const { context, looks, ratio, theme } = painter;
  const seen = grown(painter.seen, 1);
  const sizes = looks.items.map((look) => Math.max(painter.camera.scale * look.size, 1.5));
  const images = sizes.map((size, group) => painter.drawings.item(group, theme, size * ratio));
  for (const { x, y, group } of items) {
    if (!overlap(seen, { x, y, width: 1, height: 1 })) continue;
    const [centre, image] = [painter.centre(x, y), images[group]];
    if (painter.isOverArt && !looks.items[group].isMany) {
      painter.circle(centre, sizes[group] * 0.66).fill(faded(painter.palette.board, 0.7));
    }
    const [left, top] = centre.map((at) => Math.round(at * ratio - image.width / 2) / ratio);
    context.drawImage(image, left, top, image.width / ratio, image.width / ratio);
  }
}

/**
 * Return the box of the padlock or the door on an exit.
 * @param {Painter} painter
 * @param {Box} exit
 */
export function signBox(painter, exit) {
  const [x, y] = middle(exit);
  const side = Math.min(exit.width, exit.height, painter.camera.scale * 1.6);
  return grown({ x, y, width: 0, height: 0 }, side / 2);
}

/**
 * Shut, it has a padlock. Open, it glows, and an arrow leads through a door.
 * @param {Painter} painter
 * @param {Box} box
 * @param {string} colour
 * @param {boolean} isShut
 */
function paintExit(painter, box, colour, isShut) {
  const centre = middle(box);
  if (!isShut) {
    const reach = Math.max(box.width, box.height) / 2 + painter.camera.scale;
    const glow = painter.glow(centre, reach, [0, faded(colour, 0.5)], [1, faded(colour, 0)]);
    painter.circle(centre, reach).fill(glow);
  }
  painter.roundBox(grown(box, -1), 3).stroke(faded(colour, isShut ? 0.75 : 1), isShut ? 1.5 : 2);
  painter.apart((context) => {
    const unit = signBox(painter, box).width / 100;
    context.transform(unit, 0, 0, unit, ...centre);
    if (isShut) {
      painter.roundBox({ x: -13, y: -26, width: 26, height: 40 }, 13).stroke(colour, 9);
      painter.roundBox({ x: -19, y: -1, width: 38, height: 25 }, 3).fill(colour).stroke(colour, 9);
      return;
    }
    for (const line of DOOR) {
      const points = line.flatMap((x, at) => (at % 2 ? [] : [[x, line[at + 1]]]));
      painter.line(points).stroke(colour, 9);
    }
  });
}
