// Places and paints all the words on the board. None covers a character, or another label.

import { faded, isBright } from "./colours.js";
import { clamp, grown, holds, middle, overlap } from "./geometry.js";

/** @typedef {import("./painter.js").Painter} Painter */

const FONT = "system-ui, sans-serif";
const GAP = 2;
const WIDEST = 300;
/** The sides of its subject on which a label may lie, the best first. */
const SIDES = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

export class Labels {
  /**
   * By label: the place that it had in the last frame, which it keeps while it can.
   * @type {Map<string, number>}
   */
  #places = new Map();

  /**
   * Paint as many labels as there is room for.
   * @param {Painter} painter
   * @param {Label[]} labels The most important first.
   * @param {Box[]} obstacles
   */
  paint(painter, labels, obstacles) {
    const { context, view } = painter;
    const [before, taken] = [this.#places, [...obstacles]];
    this.#places = new Map();
    for (const label of labels.filter(({ beside }) => overlap(beside, view))) {
      const isBold = label.style === "bold";
      const size = (painter.camera.scale < 24 ? 11 : 12) + (isBold ? 2 : 0);
      context.font = `${isBold ? 700 : 500} ${size}px ${FONT}`;
      const [text, height] = [
        fitted(context, label.text, Math.min(WIDEST, view.width - 24)),
        size + 7,
      ];
      const width = Math.max(context.measureText(text).width + 13, height);
      const boxes = candidates(label.beside, width, height, view);
      const place = [before.get(label.key) ?? 0, ...boxes.keys()].find(
        (at) => holds(view, boxes[at]) && !taken.some((other) => overlap(other, boxes[at])),
      );
      if (place === undefined) continue;
      this.#places.set(label.key, place);
      taken.push(grown(boxes[place], 1));
      painter.apart(() => paintLabel(painter, { ...label, text }, boxes[place]));
    }
  }
}

/**
 * Return the boxes beside a subject, then those a line further off, and last the one on its middle.
 * @param {Box} subject
 * @param {number} width
 * @param {number} height
 * @param {Box} view
 */
function candidates(subject, width, height, view) {
  const [x, y] = middle(subject);
  /** @type {(across: number, down: number, further: number) => Box} */
  const boxAt = (across, down, further) => {
    const left = x - width / 2 + across * ((subject.width + width) / 2 + GAP);
    const top = y - height / 2 + down * ((subject.height + height) / 2 + GAP + further);
    return { x: across ? left : clamp(left, 1, view.width - width - 1), y: top, width, height };
  };
  return [
    ...SIDES.map(([across, down]) => boxAt(across, down, 0)),
    ...[-1, 1].map((down) => boxAt(0, down, height + GAP)),
    boxAt(0, 0, 0),
  ];
}

/**
 * Return a text, cut short if it is wider than so many pixels.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} most
 */
function fitted(context, text, most) {
  let shown = text;
  for (let letters = [...text]; letters.length > 1;) {
    const share = most / context.measureText(shown).width;
    if (share >= 1) break;
    letters = letters.slice(0, Math.max(Math.floor(letters.length * share) - 1, 1));
    shown = `${letters.join("")}…`;
  }
  return shown;
}

/**
 * @param {Painter} painter
 * @param {Label} label
 * @param {Box} box
 */
function paintLabel(painter, { text, tone, style, opacity = 1 }, box) {
  const { context, palette, looks } = painter;
  const [colour, isFilled] = [palette[tone], style === "filled" || style === "bold"];
  context.globalAlpha = opacity;
  painter.roundBox(box, box.height / 2).fill(isFilled ? colour : faded(palette.panel, 0.88));
  if (style === "outlined") painter.stroke(faded(colour, 0.55), 1);
  const onFill = isBright(colour) ? looks.palettes.dark.board : palette.on_accent;
  const [x, y] = middle(box);
  Object.assign(context, { textAlign: "center", textBaseline: "middle", direction: "ltr" });
  context.fillStyle = isFilled ? onFill : colour;
  context.fillText(text, x, y + 0.5);
}
