// What the player's keys and fingers ask for, until a turn takes it.

import { COMPASS } from "./actor.js";

export class Wishes {
  /**
   * By key or finger, from the oldest to the newest.
   * @type {Map<string, Action>}
   */
  #held = new Map();
  /** @type {Action[]} */
  #tapped = [];

  get isHolding() {
    return this.#held.size > 0;
  }

  /**
   * @param {string} source The key or the finger.
   * @param {Action} action
   */
  press(source, action) {
    this.#held.delete(source);
    this.#held.set(source, action);
    this.#tapped.push(action);
  }

  /** @param {string} source */
  release(source) {
    this.#held.delete(source);
  }

  clear() {
    this.#held.clear();
    this.#tapped = [];
  }

  /**
   * Return the two newest wishes together, or else the newest that is possible; and use up the taps.
   *
   * A tap counts once, however short. If it lingers, one that is not possible yet waits for its
   * corner.
   * @param {(action: Action) => boolean} allows
   * @param {boolean} lingers
   * @returns {Action | undefined}
   */
  take(allows, lingers) {
    const newest = [...new Set([...this.#held.values(), ...this.#tapped].reverse())];
    const both = newest.length > 1 ? combined(newest[0], newest[1]) : [];
    this.#tapped = this.#tapped.slice(-1).filter((tap) => lingers && !allows(tap));
    return [...both, ...newest].find(allows);
  }
}

/**
 * Return the diagonal that two straight steps make, if they make one.
 * @param {Action} one
 * @param {Action} other
 */
function combined(one, other) {
  return /** @type {Action[]} */ (
    [one + other, other + one].filter((way) => COMPASS.includes(way))
  );
}
