// The list of characters, with what each is thinking.

import { byId, fromTemplate, setText, within } from "./elements.js";
import { pieceOf } from "./scene.js";
import { paintPiece } from "./pieces.js";
import { isolated } from "./words.js";

/** @typedef {import("./match.js").Match} Match */
/** @typedef {import("./painter.js").Painter} Painter */

const MOST_LISTED = 16;
const LETTERS_A_LINE = 30;

/**
 * Paint a character's picture on a square canvas.
 * @param {Painter} board
 * @param {Element} canvas
 * @param {Match} match
 * @param {number} number
 * @param {number} side In pixels.
 */
export function paintPortrait(board, canvas, match, number, side) {
  const context = /** @type {CanvasRenderingContext2D} */ (
    /** @type {HTMLCanvasElement} */ (canvas).getContext("2d")
  );
  const { character } = match.actors[number];
  const view = { x: 0, y: 0, width: side, height: side };
  const camera = { scale: side * 0.68, left: side * 0.16, top: side * 0.18 };
  const painter = board.with({ context, view, camera, ratio: devicePixelRatio, isOverArt: false });
  /** @type {Character} */
  const small = {
    ...character,
    bodies: [[[0, 0]]],
    boxes: [[0, 0, 1, 1]],
    canTurn: false,
    sight: 0,
  };
  const calm = { reaction: "", moodTone: "", hasWaves: false, isTinted: false, caughtAge: null };
  const standing = { x: 0, y: 0, facing: 0, step: Xolemas.STEPS.stay, facesLeft: false };
  const piece = pieceOf(match, match.actors[number], 0);
  painter.clear();
  paintPiece(painter, { ...piece, ...calm, ...standing, character: small, isPlayer: false }, 0);
}

export class Cast {
  /** @type {{actor: import("./actor.js").Actor, row: HTMLElement}[]} */
  #rows = [];

  /**
   * List the characters of a game, but for the player's.
   * @param {Match} match
   * @param {Painter} painter
   */
  fill(match, painter) {
    const others = match.actors.filter((one) => !one.character.isObstacle && one !== match.player);
    this.#rows = others.slice(0, MOST_LISTED).map((actor) => {
      const row = fromTemplate("cast-row");
      paintPortrait(painter, within(row, "canvas")[0], match, actor.number, 36);
      setText(within(row, ".name")[0], actor.name);
      const { rules } = match.variant.phrasebooks[actor.number];
      const longest = Math.max(0, ...rules.map((rule) => rule.reason.length));
      row.style.setProperty("--lines", String(Math.ceil(longest / LETTERS_A_LINE)));
      return { actor, row };
    });
    byId("cast-list").replaceChildren(...this.#rows.map(({ row }) => row));
    const more = others.length - this.#rows.length;
    setText(byId("cast-more"), more ? `and ${more} more` : "");
  }

  /**
   * @param {Match} match
   * @param {boolean} showsThoughts
   */
  show(match, showsThoughts) {
    for (const { actor, row } of this.#rows) {
      const [doing, rule] = within(row, ".doing, .rule");
      const { character, mood, caughtAt } = actor;
      const isThinking = showsThoughts && caughtAt === null && actor.doing !== "";
      const mind = [mood && isolated(mood), actor.doing].filter(Boolean).join(", ");
      const role = character.role === character.name ? "" : character.role;
      const state = caughtAt === null ? role : match.content.words.caught;
      setText(doing, isThinking ? mind : state);
      setText(rule, isThinking ? actor.reason : "");
    }
  }
}
