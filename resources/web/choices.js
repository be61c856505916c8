// What the visitor has chosen, which the browser remembers if it can.

import { recall, store } from "./storage.js";

/**
 * @typedef {object} Choices
 * @property {number} played
 * @property {string} difficulty
 * @property {number} pace In steps a second.
 * @property {boolean} showsThoughts
 * @property {Theme | ""} theme Without one, the page follows the system.
 * @property {string} player
 */

/**
 * Return the remembered choices that still make sense, and the usual ones for the rest.
 * @param {Content} content
 * @returns {Choices}
 */
export function recallChoices({ key, characters, paces, played, usualPace }) {
  const kept = recall(`xolemas ${key} choices`) ?? {};
  const isPlayable = ["hunter", "prey"].includes(characters[kept.played]?.role);
  return {
    played: isPlayable ? Number(kept.played) : played,
    difficulty: String(kept.difficulty ?? "normal"),
    pace: paces.some(([, steps]) => steps === kept.pace) ? kept.pace : usualPace,
    showsThoughts: kept.showsThoughts === true,
    theme: ["dark", "light"].includes(kept.theme) ? kept.theme : "",
    player: typeof kept.player === "string" ? kept.player : "",
  };
}

/**
 * Only what the visitor has changed is kept, so a later page's own first character still counts.
 * @param {Content} content
 * @param {Partial<Choices>} changes
 */
export function rememberChoices({ key }, changes) {
  store(`xolemas ${key} choices`, { ...recall(`xolemas ${key} choices`), ...changes });
}
