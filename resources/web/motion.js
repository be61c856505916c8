// Even movement. The rules move a slow character by a whole cell in the last turn of its action.
// Here that step is spread over all the time that the action takes, so nobody stops and goes.

import { clamp } from "./geometry.js";

/** Where one character is shown during the latest turn. Times are in turns. */
export class Track {
  /** The step under way. Its start and length have fractions, which the rules round down. */
  #stride = { start: 0, length: 0, dx: 0, dy: 0 };
  /**
   * Some times, each with the offset from the character's cell at which it is shown.
   * @type {[time: number, dx: number, dy: number][]}
   */
  #keys = [[0, 0, 0]];

  /**
   * Begin an action. Call it before `advance`.
   * @param {number} turn The turns played before it.
   * @param {readonly [number, number]} step The cells by which it is expected to move.
   * @param {number} length
   */
  begin(turn, [dx, dy], length) {
    const due = this.#stride.start + this.#stride.length;
    this.#stride = { start: due > turn && due < turn + 1 ? due : turn, length, dx, dy };
  }

  /**
   * Lay out a turn that has just been played.
   * @param {number} turn The turns played by now.
   * @param {Point} moved The cells by which the rules moved the character in it.
   * @param {"busy" | "landed" | "exact"} state With "exact", it ends the turn on its own cell.
   */
  advance(turn, [movedX, movedY], state) {
    const { start, length, dx, dy } = this.#stride;
    const [, lastX, lastY] = this.#keys[this.#keys.length - 1];
    const part = length ? clamp((turn - start) / length, 0, 1) : 1;
    this.#keys = [[turn - 1, lastX - movedX, lastY - movedY]];
    if (state !== "exact" && start > turn - 1) this.#keys.push([start, -movedX, -movedY]);
    if (state === "busy") this.#keys.push([turn, dx * part, dy * part]);
    else if (state === "landed") this.#keys.push([turn, movedX * (part - 1), movedY * (part - 1)]);
    else this.#keys.push([turn, 0, 0]);
  }

  /**
   * Return the offset from the character's cell at which it is shown.
   * @param {number} time
   * @returns {Point}
   */
  offsetAt(time) {
    const keys = this.#keys;
    const next = keys.findIndex(([at]) => at > time);
    const [end, toX, toY] = keys[next < 0 ? keys.length - 1 : next];
    if (next <= 0) return [toX, toY];
    const [start, x, y] = keys[next - 1];
    const part = (time - start) / (end - start);
    return [x + (toX - x) * part, y + (toY - y) * part];
  }
}
