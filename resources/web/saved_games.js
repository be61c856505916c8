// The games that the visitor has played, and the files in which the app takes them.

import { forget, recall, store, storedKeys } from "./storage.js";
import { opening } from "./words.js";
import { zip } from "./zip.js";

const USUAL_PLAYER = "Visitor";

export class SavedGames {
  #prefix;
  #content;
  /** Whether a game could not be stored, and so will not outlast the page. */
  isUnsafe = false;

  /**
   * Each game has a key of its own, so that two tabs never overwrite each other's.
   * @param {Content} content
   */
  constructor(content) {
    this.#content = content;
    this.#prefix = `xolemas ${content.key} game `;
    /** @type {SavedGame[]} */
    this.all = storedKeys(this.#prefix)
      .sort()
      .map(recall)
      .filter((game) => game?.recording?.played && content.characters[game.character]);
  }

  /**
   * Add a game, or replace an earlier state of it.
   * @param {SavedGame} game
   */
  keep(game) {
    this.all = [...this.all.filter(({ id }) => id !== game.id), game];
    if (!store(this.#prefix + game.id, game)) this.isUnsafe = true;
  }

  clear() {
    forget(this.#prefix);
    this.all = [];
    this.isUnsafe = false;
  }

  /**
   * Return the best of the other finished games as the same character on the same difficulty.
   * @param {SavedGame} game
   */
  bestBeside({ id, character, difficulty }) {
    return this.all
      .filter((one) => one.character === character && one.difficulty === difficulty)
      .filter((one) => one.id !== id && one.merit !== null)
      .sort((one, other) => Number(other.merit) - Number(one.merit))[0];
  }

  /**
   * Return one game as a recording, or several as a ZIP file of recordings.
   * @param {SavedGame[]} games
   * @param {string} typedName
   */
  fileOf(games, typedName) {
    const encoder = new TextEncoder();
    // Encoding replaces half a character, which the app would refuse.
    const player = new TextDecoder().decode(encoder.encode(typedName.trim())) || USUAL_PLAYER;
    const stem = fileStem(`${this.#content.title} ${player}`);
    const files = games.map((game) => {
      const number = this.all.indexOf(game) + 1;
      const name = `${player} ${number}, ${opening(game.difficulty)}`;
      const played = { ...game.recording.played, player };
      const bytes = encoder.encode(`${JSON.stringify({ name, ...game.recording, played })}\n`);
      return { name: `${stem}-${String(number).padStart(3, "0")}.json`, bytes };
    });
    if (files.length > 1) return new File(zip(files), `${stem}.zip`, { type: "application/zip" });
    return new File([files[0].bytes], files[0].name, { type: "application/json" });
  }
}

/**
 * Return a key by which a better game is the greater: the quickest win or, for a prey without a
 * win, the most items and then the most turns.
 * @param {import("./match.js").Match} match
 */
export function meritOf({ content, game, player, result }) {
  const span = content.data.turns + 1;
  if (result === "unfinished") return null;
  if (result === "won") return Number.MAX_SAFE_INTEGER - game.turn;
  return player?.character.role === "prey" ? game.itemsTaken() * span + game.turn : 0;
}

/** @param {File} file */
export function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} words */
function fileStem(words) {
  const parts = words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["game"];
  return [...parts.join("-")].slice(0, 50).join("");
}
