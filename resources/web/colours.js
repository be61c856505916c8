// Sums with colours, which are given as "#rrggbb".

/** A brighter colour is hard to tell from white. */
const BRIGHT = 0.62;

/** @param {string} colour */
function channels(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/** @param {string} colour */
function brightness(colour) {
  const [red, green, blue] = channels(colour);
  return (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
}

/** @type {(colour: string, opacity: number) => string} */
export const faded = (colour, opacity) => `rgba(${channels(colour)},${opacity.toFixed(3)})`;

/** @param {number[]} values */
function colourOf(values) {
  const bytes = values.map((value) => Math.min(Math.round(value), 255));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** @type {(colour: string, other: string, share: number) => string} */
export const mixed = (colour, other, share) => {
  const end = channels(other);
  return colourOf(channels(colour).map((value, at) => value + (end[at] - value) * share));
};

/** @type {(colour: string, factor: number) => string} */
export const lit = (colour, factor) => colourOf(channels(colour).map((value) => value * factor));

/** @type {(fill: string) => boolean} */
export const isBright = (fill) => brightness(fill) > BRIGHT;

/**
 * Return the colour of a character's cone, darkened if it is too pale to see.
 * @type {(colour: string, theme: Theme) => string}
 */
export const lineColour = (colour, theme) =>
  theme === "light" && isBright(colour) ? lit(colour, BRIGHT / brightness(colour)) : colour;

/**
 * A dark line sets a figure off from cones, and a pale one from a dark floor.
 * @type {(colour: string, theme: Theme, palette: Palette) => string}
 */
export const rimColour = (colour, theme, palette) => {
  if (theme === "light") return lit(colour, 1 / 2.6);
  return Math.max(...channels(colour)) < 128 ? palette.muted : palette.fog;
};
