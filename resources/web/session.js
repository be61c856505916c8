// Runs the game on the page: its clock, its pauses, and the player's moves.

import { COMPASS } from "./actor.js";
import { Commentary } from "./commentary.js";
import { secondsOf } from "./effects.js";
import { BURST_TURNS } from "./match.js";
import { Wishes } from "./wishes.js";

/** Turns a second, when playing turn by turn. */
const GLIDE = 14;
/** How long a first key waits for a second, with which it makes a diagonal. */
const CHORD_SECONDS = 0.045;
/** How long the end of a game is on show before its card. */
const ENDING_SECONDS = 0.9;

export class Session {
  wishes = new Wishes();
  /** @type {"title" | "ready" | "running" | "paused" | "ending" | "over"} */
  phase = "title";
  /** The moment on show, in turns. During a turn it is behind the match. */
  time = 0;
  /**
   * Those on show, and those to come.
   * @type {Moment[]}
   */
  moments = [];
  /** Why the last key did nothing, if it did not. */
  refusal = "";
  /**
   * The step that the player runs on with.
   * @type {Action}
   */
  #running = "stay";
  /** @type {number | null} */
  #chordWait = null;
  #endingWait = ENDING_SECONDS;

  /**
   * @param {import("./match.js").Match} match
   * @param {number} pace In turns a second, or 0 for turn by turn.
   * @param {() => void} onEnd Is called as soon as the rules have ended the game.
   */
  constructor(match, pace, onEnd) {
    this.match = match;
    this.pace = pace;
    this.onEnd = onEnd;
    this.commentary = new Commentary(match);
  }

  /** Whether there is a character that the keys can move. */
  get isSteered() {
    return this.match.player !== null && !this.match.isOver;
  }

  /** Whether the next frame would differ from this one. */
  get isMoving() {
    const { match, phase, time } = this;
    if (this.#chordWait !== null || this.moments.some((moment) => moment.time <= time)) return true;
    if (phase === "running") return this.pace > 0 || time < match.turn;
    return phase === "ending" || (phase === "over" && time < match.turn + BURST_TURNS);
  }

  /**
   * Take a key or a touch. In real time it only starts the clock.
   * @param {string} source
   * @param {Action} action
   * @param {boolean} [mayChord] Whether a second key may follow at once.
   */
  press(source, action, mayChord = false) {
    if (!this.isSteered) return;
    this.wishes.press(source, action);
    if (this.phase === "running" && this.pace) return;
    const hasDiagonals = this.match.player?.character.actions.some((one) => one.length === 2);
    if (mayChord && hasDiagonals) this.#chordWait ??= CHORD_SECONDS;
    else this.#act();
  }

  /** @param {string} source */
  release(source) {
    if (this.#chordWait !== null) this.#act();
    this.wishes.release(source);
  }

  pause() {
    this.wishes.clear();
    this.#chordWait = null;
    if (this.phase === "running" && this.pace) this.phase = "paused";
  }

  resume() {
    if (this.phase === "paused") this.phase = "running";
  }

  /**
   * Let some time pass.
   * @param {number} seconds
   */
  advance(seconds) {
    const { match } = this;
    if (this.#chordWait !== null && (this.#chordWait -= seconds) <= 0) this.#act();
    for (const moment of this.moments) moment.age += moment.time <= this.time ? seconds : 0;
    this.moments = this.moments.filter((moment) => moment.age < secondsOf(moment));
    if (!["running", "ending", "over"].includes(this.phase)) return;
    this.time += seconds * (this.pace || GLIDE);
    while (this.time >= match.turn && !match.isOver && (this.pace || !match.isPlayerReady)) {
      this.#step(match.isPlayerReady ? this.#realTimeAction() : null);
    }
    this.time = Math.min(this.time, match.turn + (match.isOver ? BURST_TURNS : 0));
    if (this.phase === "ending" && this.time >= match.turn && (this.#endingWait -= seconds) <= 0) {
      this.phase = "over";
    }
  }

  #act() {
    const { match } = this;
    this.#chordWait = null;
    this.phase = "running";
    if (this.pace) return this.advance(0);
    while (!match.isOver && !match.isPlayerReady) this.#step(null);
    if (match.isOver) return;
    const action = this.wishes.take((one) => match.allows(one), false);
    this.refusal = action ? "" : "You cannot go that way.";
    this.time = match.turn;
    if (action) this.#step(action);
  }

  /** The player runs on until it is turned or stopped, and waits while it is blocked. */
  #realTimeAction() {
    const { match } = this;
    const wish = this.wishes.take((one) => match.allows(one), true);
    if (wish || match.hasBolted) this.#running = wish && COMPASS.includes(wish) ? wish : "stay";
    return wish ?? (match.allows(this.#running) ? this.#running : "stay");
  }

  /** @param {Action | null} action */
  #step(action) {
    this.match.step(action, this.pace > 0);
    this.moments.push(...this.commentary.follow());
    if (this.match.isOver) {
      this.phase = "ending";
      this.onEnd();
    }
  }
}
