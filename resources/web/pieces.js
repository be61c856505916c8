// Paints characters: a figure that walks and faces its way, on a plate if its body is large.

import { COMPASS } from "./actor.js";
import { faded, rimColour } from "./colours.js";
import { clamp, grown, middle, modulo, union } from "./geometry.js";
import { plateOutline } from "./plates.js";

/** @typedef {import("./painter.js").Painter} Painter */

/** In pixels, however far the view is zoomed out; and in cells. */
const [SMALLEST_FIGURE, LARGEST_FIGURE] = [15, 4];
/** A figure's size, as a share of the room that it has. */
const [ALONE, ON_A_PLATE] = [1.08, 0.84];
/** How far headgear and a hop reach beyond that room, as a share of it. */
const OVERHANG = 0.16;
const [HOP, LEAN, TIPPED] = [0.07, 0.12, 0.6];
/** A sprite of no more pixels a side is enlarged without smoothing. */
const PIXEL_ART = 64;

/** @type {WeakMap<Character, Path2D>} */
const plates = new WeakMap();

/**
 * Return a piece's bounding box, in cells.
 * @param {Piece} piece
 */
export function extentOf({ x, y, facing, character }) {
  const [left, top, width, height] = character.boxes[modulo(Math.round(facing), 4)];
  return { x: x + left, y: y + top, width, height };
}

/**
 * Return the pixels that a piece may cover as it is painted, which labels keep clear of.
 * @param {Painter} painter
 * @param {Piece} piece
 */
export function bodyBox(painter, piece) {
  const {
    centre: [x, y],
    side,
  } = figurePlace(painter, piece);
  const figure = grown({ x, y, width: 0, height: 0 }, side * (0.5 + OVERHANG));
  return union(painter.pixels(extentOf(piece)), figure);
}

/**
 * @param {Painter} painter
 * @param {Piece} piece
 * @param {number} time
 */
export function paintPiece(painter, piece, time) {
  const { context, palette } = painter;
  const costume = painter.looks.costumes[piece.number];
  const colour = piece.isTinted ? palette.retreat : costume[painter.theme];
  const hasFigure = costume.figure !== null || costume.sprite !== null;
  const isLarge = piece.character.bodies[0].length > 1;
  const { centre, side } = figurePlace(painter, piece);
  if (piece.moodTone && piece.caughtAge === null) paintMood(painter, piece);
  if (piece.caughtAge !== null) paintCatch(painter, centre, colour, piece.caughtAge);
  painter.apart(() => {
    context.globalAlpha = 1 - 0.35 * (piece.caughtAge ?? 0);
    if (piece.isGhost || isLarge || !hasFigure) paintPlate(painter, piece, colour, hasFigure);
    if (!hasFigure) return;
    context.transform(side, 0, 0, side, ...centre);
    if (piece.isGhost) {
      context.globalAlpha = 0.3;
    } else if (!isLarge && !piece.character.isObstacle) {
      if (piece.isPlayer) {
        painter
          .circle([0, 0], 0.62)
          .fill(faded(colour, 0.22))
          .stroke(palette.text, 1.5 / side);
      }
      // A disc in its own colour tells a character from the art, and from others with its tile.
      if (painter.isOverArt || costume.isTile) {
        painter.circle([0, 0], 0.54).fill(faded(palette.board, 0.6));
        painter.stroke(colour, clamp(side / 14, 1.5, 3) / side);
      }
      context.rotate(TIPPED * Math.min(3 * (piece.caughtAge ?? 0), 1));
    }
    painter.apart(() => paintFigure(painter, piece, colour, side));
    if (piece.character.canTurn) paintChevron(painter, piece.facing);
  });
  if (piece.hasWaves) paintWaves(painter, piece);
  if (piece.reaction === "pleased") paintJoy(painter, piece, painter.isCalm ? 0 : time);
}

/**
 * Return a figure's centre and side in pixels: mid-body, or at the anchor of an odd shape.
 * @param {Painter} painter
 * @param {Piece} piece
 */
function figurePlace(painter, { x, y, facing, character }) {
  const [body, [left, top, width, height]] = [character.bodies[0], character.boxes[0]];
  const isBlock = body.length === width * height;
  const [dx, dy] = isBlock
    ? [left + (width - 1) / 2, top + (height - 1) / 2]
    : body.reduce((best, cell) => (Math.hypot(...cell) < Math.hypot(...best) ? cell : best));
  const [sine, cosine] = [Math.sin((facing * Math.PI) / 2), Math.cos((facing * Math.PI) / 2)];
  const room = isBlock ? Math.min(width, height, LARGEST_FIGURE) : 1;
  const side = room * (body.length > 1 ? ON_A_PLATE : ALONE) * painter.camera.scale;
  return {
    centre: painter.centre(x + dx * cosine - dy * sine, y + dx * sine + dy * cosine),
    side: Math.max(side, SMALLEST_FIGURE),
  };
}

/**
 * Paint a figure or a sprite in the square of side 1 about the origin. It looks along its cone if
 * it has one, and else the way that it goes.
 * @param {Painter} painter
 * @param {Piece} piece
 * @param {string} colour
 * @param {number} side
 */
function paintFigure(painter, piece, colour, side) {
  const { context, drawings, looks, palette, ratio, theme } = painter;
  const { x, y, character, reaction, step } = piece;
  const { figure, sprite } = looks.costumes[piece.number];
  /** @param {number} eighths */
  const towards = (eighths) =>
    Xolemas.STEPS[/** @type {Action} */ (COMPASS[modulo(Math.round(eighths), 8)])];
  const standing = character.canTurn && !step[0] && !step[1] ? towards(2 * piece.facing) : step;
  const [across, down] = character.sight ? towards(piece.heading / 45) : standing;
  const through = piece.caughtAge === null ? modulo(x, 1) || modulo(y, 1) : 0;
  const foot = modulo(Math.floor(x) + Math.floor(y), 2) ? 1 : -1;
  const stride = through > 0.15 && through < 0.85 ? foot : 0;
  const swing = painter.isCalm ? 0 : Math.sin(Math.PI * through);
  context.translate(0, -HOP * swing);
  context.rotate(LEAN * swing * (step[0] || stride / 2));
  if (across ? across < 0 : piece.facesLeft) context.scale(-1, 1);
  if (sprite !== null) {
    const image = drawings.images[sprite];
    const longest = Math.max(image.width, image.height);
    const [width, height] = [image.width / longest, image.height / longest];
    context.imageSmoothingEnabled = longest > Math.min(PIXEL_ART, side * ratio);
    context.drawImage(image, -width / 2, -height / 2, width, height);
  } else if (figure !== null) {
    const pose = [stride, across || reaction ? 0 : down, reaction].join();
    const whole = looks.canvas / looks.side;
    const rim = rimColour(colour, theme, palette);
    const image = drawings.figure(figure, pose, colour, rim, whole * side * ratio);
    context.drawImage(image, -whole / 2, -whole / 2, whole, whole);
  }
}

/**
 * Paint the cells that a body covers.
 * @param {Painter} painter
 * @param {Piece} piece
 * @param {string} colour
 * @param {boolean} isPale
 */
function paintPlate(painter, { x, y, facing, character, isGhost, isPlayer }, colour, isPale) {
  const { scale } = painter.camera;
  const outline =
    plates.get(character) ??
    plateOutline(character.bodies[0], character.role === "prey" ? 0.44 : 0.22);
  plates.set(character, outline);
  painter.apart((context) => {
    context.transform(scale, 0, 0, scale, ...painter.centre(x, y));
    context.rotate((facing * Math.PI) / 2);
    context.fillStyle = faded(colour, isGhost ? 0.08 : isPale ? 0.28 : 0.85);
    context.strokeStyle = isPlayer ? painter.palette.text : colour;
    context.lineWidth = 1.5 / scale;
    context.setLineDash(isGhost ? [4 / scale, 4 / scale] : []);
    context.fill(outline);
    context.stroke(outline);
  });
}

/**
 * Point out the front of a character that can turn.
 * @param {Painter} painter
 * @param {number} facing
 */
function paintChevron(painter, facing) {
  painter.context.rotate((facing * Math.PI) / 2);
  const corners = [-1, 0, 1].map((side) => [0.22 * side, side ? -0.52 : -0.8]);
  painter.line(corners, true).fill(painter.palette.text).stroke(painter.palette.board, 0.04);
}

/**
 * @param {Painter} painter
 * @param {Piece} piece
 */
function paintMood(painter, piece) {
  const [body, colour] = [painter.pixels(extentOf(piece)), painter.palette[piece.moodTone]];
  const radius = Math.max(body.width, body.height) / 2 + Math.max(painter.camera.scale * 0.45, 5);
  const aura = painter.glow(middle(body), radius, [0.5, faded(colour, 0.6)], [1, faded(colour, 0)]);
  painter.circle(middle(body), radius).fill(aura);
}

/**
 * Paint rings that spread and fade round one that is caught.
 * @param {Painter} painter
 * @param {Point} centre
 * @param {string} colour
 * @param {number} age
 */
function paintCatch(painter, centre, colour, age) {
  const size = clamp(painter.camera.scale * 0.4, 5, 10);
  for (const growth of age < 1 && !painter.isCalm ? [4, 7] : []) {
    painter.circle(centre, size * (1 + growth * age)).stroke(faded(colour, 1 - age), 2.5);
  }
}

/**
 * Paint waves to either side of one that raises a signal, or hears an item's.
 * @param {Painter} painter
 * @param {Piece} piece
 */
function paintWaves(painter, piece) {
  const box = painter.pixels(extentOf(piece));
  for (const wave of [1, 2]) {
    const radius = box.width * 0.6 + wave * clamp(painter.camera.scale * 0.3, 3, 6);
    for (const side of [0, Math.PI]) {
      painter.context.beginPath();
      painter.context.arc(...middle(box), radius, side - 0.56, side + 0.56);
      painter.stroke(painter.palette.place, 1.6);
    }
  }
}

/**
 * Paint sparkles that twinkle round the head of one that is pleased.
 * @param {Painter} painter
 * @param {Piece} piece
 * @param {number} time
 */
function paintJoy(painter, piece, time) {
  const box = bodyBox(painter, piece);
  const [x, y] = middle(box);
  [-0.25, -0.55, -0.35].forEach((down, number) => {
    const size = Math.min(box.width * 0.16, 9) * (1 + 0.3 * Math.sin(2 * (time + number)));
    const [left, top] = [x + 0.45 * (number - 1) * box.width, y + down * box.height];
    const corners = Array.from({ length: 8 }, (_, corner) => {
      const [angle, reach] = [(corner * Math.PI) / 4, size * (corner % 2 ? 0.35 : 1)];
      return [left + reach * Math.cos(angle), top + reach * Math.sin(angle)];
    });
    painter.line(corners, true).fill(painter.palette.place);
  });
}
