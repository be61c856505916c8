// Finds the moments of a game that its player must not miss, and tells a watcher what happens.

import { isolated, listed, opening } from "./words.js";

/** @typedef {import("./match.js").Match} Match */

/** Being seen is a moment only after so many turns unseen. */
const CALM_TURNS = 8;
/** With so few to go, each item that is taken says how many are left. */
const FEW_ITEMS = 5;
/** An item goes as the prey's body covers it, so many turns before the step ends. */
export const REACH = 0.4;

export class Commentary {
  #seenAt = -Infinity;
  #wasBolting = false;
  #match;
  /** The latest thing that happened, as a sentence. */
  line = "";

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
  }

  /**
   * Return the moments of the turn that has just been played. Call it once for each turn.
   * @returns {Moment[]}
   */
  follow() {
    this.line =
      this.#match.game.events.map((one) => this.#tell(one)).findLast(Boolean) ?? this.line;
    const moments = [...this.#dangers(), ...this.#items(), ...this.#ending()];
    return moments.map((moment) => ({ ...moment, age: 0 }));
  }

  /** @returns {Omit<Moment, "age">[]} */
  #dangers() {
    const match = this.#match;
    const { player, turn, terrain } = match;
    if (!player) return [];
    const hunters = match.withRole("hunter");
    const watchers = hunters.filter(({ name, character }) => {
      const { contact, quarry } = match.game.thoughtOf(name);
      return character.sight && contact === "seen" && quarry === player.name;
    });
    const lines = [];
    if (watchers.length && turn - this.#seenAt > CALM_TURNS) {
      const names = watchers.slice(0, 3).map((one) => isolated(one.character.called));
      lines.push(`Spotted by ${listed(names)}!`);
    }
    if (match.hasBolted && !this.#wasBolting) {
      const gaps = hunters.map((one) => terrain.distance(one.pose, player.pose));
      const nearest = hunters[gaps.indexOf(Math.min(...gaps))];
      lines.push(`Too close to ${isolated(nearest.character.called)}: you bolt!`);
    }
    this.#seenAt = watchers.length ? turn : this.#seenAt;
    this.#wasBolting = match.hasBolted;
    return lines.map((words) => ({ kind: "danger", time: turn - 1, cell: player.cell, words }));
  }

  /** @returns {Omit<Moment, "age">[]} */
  #items() {
    const { content, game, items, turn } = this.#match;
    const taken = items.filter((item) => item.takenAt === turn);
    return taken.map(({ x, y, group }, place) => {
      const left = content.data.needed - game.itemsTaken() + taken.length - place - 1;
      const signal = content.words.signals[content.data.items[group].raises];
      const news = [
        signal && `${isolated(opening(signal))}!`,
        left === 0 && content.words.reach && `Now to ${isolated(content.words.reach)}!`,
      ].filter(Boolean);
      const words = [...news, ...(left > 0 && left <= FEW_ITEMS ? [`${left} to go`] : [])];
      const kind = news.length ? "milestone" : "item";
      return { kind, time: turn - REACH, cell: [x, y], words: words.join(" ") };
    });
  }

  /** @returns {Omit<Moment, "age">[]} */
  #ending() {
    const { player, isOver, result, turn } = this.#match;
    if (!player || !isOver) return [];
    return [{ kind: result === "won" ? "win" : "loss", time: turn, cell: player.cell, words: "" }];
  }

  /** @param {Game["events"][number]} event */
  #tell({ kind, name, other, text }) {
    const { named, content, game } = this.#match;
    const [actor, second] = [named.get(name), named.get(other)];
    if (!actor) return "";
    const who = isolated(opening(actor.character.called));
    const whom = isolated(second?.character.called ?? "");
    if (kind === "caught") return `${who} is ${content.words.caught}.`;
    if (kind === "mood_changed") return `${who} is now ${isolated(text)}.`;
    if (kind === "item_taken") {
      const [taken, needed] = [game.itemsTaken(), content.data.needed];
      const item = `${/^[aeiou]/i.test(text) ? "an" : "a"} ${isolated(text)}`;
      const isNews = needed <= 2 * FEW_ITEMS || taken % Math.floor(needed / 4) === 0;
      return isNews
        ? `${who} takes ${item}${taken <= needed ? `: ${taken} of ${needed}` : ""}.`
        : "";
    }
    if (!actor.character.sight) return "";
    return kind === "spotted" ? `${who} spots ${whom}.` : `${who} loses sight of ${whom}.`;
  }
}
