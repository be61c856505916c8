// How the moments of a game are painted over its board.

import { faded } from "./colours.js";
import { grown } from "./geometry.js";

/** @typedef {import("./painter.js").Painter} Painter */

const SECONDS = { item: 0.35, milestone: 1.5, danger: 1.3, win: 1.6, loss: 1.2 };
const TONES = {
  item: "place",
  milestone: "place",
  danger: "danger",
  win: "coached",
  loss: "danger",
};
const WORDS_SECONDS = 1.1;
const SPARKS = 40;
const SPARK_TONES = ["coached", "place", "hunter", "prey", "learned"];
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * Return how long a moment is on show. Words stay until they can have been read.
 * @param {Moment} moment
 */
export function secondsOf({ kind, words }) {
  return Math.max(SECONDS[kind], words ? WORDS_SECONDS : 0);
}

/**
 * With less motion, only a moment's words are shown.
 * @param {Painter} painter
 * @param {Moment} moment
 */
export function paintMoment(painter, moment) {
  if (painter.isCalm) return;
  const age = Math.min(moment.age / SECONDS[moment.kind], 1);
  const [centre, colour] = [painter.centre(...moment.cell), painter.palette[TONES[moment.kind]]];
  const [cell, spread] = [Math.max(painter.camera.scale, 14), 1 - (1 - age) ** 3];
  const isSmall = moment.kind === "item";
  if (!isSmall) paintEdgeGlow(painter, colour, 0.55 * (1 - age) ** 2);
  painter.circle(centre, cell * (0.3 + spread * (isSmall ? 0.5 : 2.4)));
  painter.stroke(faded(colour, 0.9 * (1 - spread)), isSmall ? 2 : 4);
  for (let spark = 0; moment.kind === "win" && spark < SPARKS; spark++) {
    const [angle, reach] = [
      spark * GOLDEN_ANGLE,
      cell * (1 + 5 * Math.sqrt(spark / SPARKS)) * spread,
    ];
    const x = centre[0] + reach * Math.cos(angle);
    const y = centre[1] + reach * Math.sin(angle) + 2 * cell * age ** 2;
    const tone = painter.palette[SPARK_TONES[spark % SPARK_TONES.length]];
    painter.circle([x, y], 0.13 * cell).fill(faded(tone, 1 - age ** 2));
  }
}

/**
 * Return the words of a moment, which fade at its end.
 * @param {Painter} painter
 * @param {Moment} moment
 * @returns {Label}
 */
export function momentLabel(painter, moment) {
  const [x, y] = moment.cell;
  return {
    key: `moment ${moment.time} ${moment.words}`,
    text: moment.words,
    beside: painter.pixels(grown({ x, y, width: 1, height: 1 }, 0.7)),
    tone: TONES[moment.kind],
    style: "bold",
    opacity: Math.min(4 * (1 - moment.age / secondsOf(moment)), 1),
  };
}

/**
 * Light the edges of the level, or of the view if that is smaller, from within.
 * @param {Painter} painter
 * @param {string} colour
 * @param {number} opacity
 */
function paintEdgeGlow(painter, colour, opacity) {
  const { board, view } = painter;
  const [x, y] = [Math.max(board.x, 0), Math.max(board.y, 0)];
  const width = Math.min(board.x + board.width, view.width) - x;
  const height = Math.min(board.y + board.height, view.height) - y;
  if (width <= 0 || height <= 0) return;
  for (const [across, down] of [
    [width, 0],
    [0, height],
  ]) {
    const depth = Math.min(width, height) / 7 / (across + down);
    const gradient = painter.context.createLinearGradient(x, y, x + across, y + down);
    [0, depth, 1 - depth, 1].forEach((at) =>
      gradient.addColorStop(at, faded(colour, at % 1 ? 0 : opacity)),
    );
    painter.fillBox({ x, y, width, height }, gradient);
  }
}
