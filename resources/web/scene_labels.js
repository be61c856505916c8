// Which words a scene has on its board, and what they must keep clear of.

import { momentLabel } from "./effects.js";
import { grown, overlap } from "./geometry.js";
import { signBox, zonesOf } from "./objectives.js";
import { bodyBox } from "./pieces.js";
import { isolated } from "./words.js";

/** @typedef {import("./painter.js").Painter} Painter */

const MOST_NAMES = 12;
const LONGEST_NAME = 18;
/** @type {Record<string, string[] | undefined>} */
const SIGNS = { noticed: ["!", "danger"], lost: ["?", "place"] };

/**
 * Return what no label may cover: figures, rare items and the signs of exits.
 * @param {Painter} painter
 * @param {Scene} scene
 * @param {Piece[]} shown The pieces as they are painted.
 */
export function labelObstacles(painter, scene, shown) {
  const rare = scene.items.filter((item) => !painter.looks.items[item.group].isMany);
  const exits = zonesOf(painter, scene).filter((zone) => zone.role === "exit");
  return [
    ...shown.filter((piece) => !piece.character.isObstacle).map((piece) => bodyBox(painter, piece)),
    ...rare.map(({ x, y }) => painter.pixels(grown({ x, y, width: 1, height: 1 }, -0.15))),
    ...exits.map((exit) => signBox(painter, exit.box)),
  ];
}

/**
 * Return a scene's labels, the most important first.
 * @param {Painter} painter
 * @param {Scene} scene
 * @returns {Label[]}
 */
export function sceneLabels(painter, scene) {
  const characters = scene.pieces.filter(
    (piece) => !piece.character.isObstacle && !piece.isGhost && piece.caughtAge === null,
  );
  const inView = characters.filter((piece) => overlap(bodyBox(painter, piece), painter.view));
  const hasNames = inView.length <= MOST_NAMES;
  /** @type {Label[][]} */
  const [urgent, tags] = [[], []];
  // A signal or a mood that several share is written once, unless thoughts are on show.
  const said = new Set();
  /** @param {string} words */
  const isNew = (words) => !said.has(words) && Boolean(said.add(words));
  for (const piece of inView) {
    const { number, character, doing, mood, moodTone, signal } = piece;
    const beside = bodyBox(painter, piece);
    const sign = SIGNS[piece.reaction];
    if (sign)
      urgent.push({ key: `sign ${number}`, text: sign[0], beside, tone: sign[1], style: "bold" });
    if (signal && isNew(`signal ${signal}`)) {
      const text = `“${shortened(signal)}”`;
      urgent.push({ key: `signal ${number}`, text, beside, tone: "place", style: "outlined" });
    }
    const key = `name ${number}`;
    if (piece.isPlayer && scene.isWaiting) {
      urgent.unshift({ key, text: "You", beside, tone: "accent", style: "bold" });
      continue;
    }
    const thought = scene.showsThoughts && (hasNames || isNew(`doing ${doing}`)) && doing;
    const isStirred = moodTone && (thought || isNew(`mood ${mood}`));
    const isNamed =
      hasNames && characters.length > 2 && !piece.isPlayer && (scene.isWaiting || thought);
    const words = [isNamed && shortened(character.name), isStirred && shortened(mood), thought];
    const text = words.filter(Boolean).join(" · ");
    const style = isStirred ? "filled" : thought ? "outlined" : "plain";
    if (text) tags.push({ key, text, beside, tone: isStirred ? moodTone : "text", style });
  }
  const moments = scene.moments.filter((moment) => moment.words).reverse();
  return [
    ...moments.map((moment) => momentLabel(painter, moment)),
    ...urgent,
    ...tags,
    ...groundLabels(painter, scene),
  ];
}

/**
 * @param {Painter} painter
 * @param {Scene} scene
 * @returns {Label[]}
 */
function groundLabels(painter, scene) {
  const zones = zonesOf(painter, scene).map(({ name, role, box, tone }) => {
    const wait = role === "exit" && scene.stillNeeded ? ` · ${scene.stillNeeded} to go` : "";
    return { key: `zone ${name}`, text: shortened(name) + wait, beside: box, tone };
  });
  const places = painter.looks.places.map(({ name, cell: [x, y] }) => {
    const beside = painter.pixels({ x, y, width: 1, height: 1 });
    return { key: `place ${name}`, text: shortened(name), beside, tone: "place" };
  });
  return [...zones, ...places].map((label) => ({ ...label, style: "plain" }));
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  const isLong = letters.length > LONGEST_NAME;
  return isolated(isLong ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name);
}
