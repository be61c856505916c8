// Turns touches into moves: a pad with a button for each action, and swipes on the board.

import { COMPASS } from "./actor.js";
import { byId, within } from "./elements.js";

/** @typedef {import("./app.js").App} App */

const SWIPE_PIXELS = 22;

/** @param {App} app */
export function listenToTouches(app) {
  const root = document.documentElement;
  root.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  // After the tap, so that nothing moves from under the finger.
  addEventListener("click", (event) => {
    if (event.pointerType !== "touch" || root.classList.contains("touch")) return;
    root.classList.add("touch");
    app.refresh();
  });
  listenToPad(app, byId("pad"));
  listenToSwipes(app, byId("board"));
}

/**
 * Show the pad's buttons for the actions that a character has.
 * @param {Character} character
 */
export function fitPad({ actions }) {
  for (const button of within(byId("pad"), "button")) {
    button.hidden = !actions.some((action) => action === button.dataset.action);
  }
}

/**
 * A finger may slide from button to button.
 * @param {App} app
 * @param {HTMLElement} pad
 */
function listenToPad(app, pad) {
  /** @type {Map<number, HTMLElement | null>} */
  const fingers = new Map();
  /** @param {PointerEvent} event */
  const follow = ({ pointerId, clientX, clientY }) => {
    const button = document.elementFromPoint(clientX, clientY)?.closest("#pad button");
    if (!(button instanceof HTMLElement) || button === fingers.get(pointerId)) return;
    const action = /** @type {Action} */ (button.dataset.action);
    // Passing over the middle on the way to another step is no wish to stop.
    if (action === "stay" && fingers.get(pointerId)) return;
    fingers.get(pointerId)?.classList.remove("held");
    fingers.set(pointerId, button);
    button.classList.add("held");
    app.session.press(`finger ${pointerId}`, action);
    app.refresh();
  };
  /** @param {PointerEvent} event */
  const lift = ({ pointerId }) => {
    fingers.get(pointerId)?.classList.remove("held");
    fingers.delete(pointerId);
    app.session.release(`finger ${pointerId}`);
  };
  pad.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    fingers.set(event.pointerId, null);
    follow(event);
  });
  pad.addEventListener("pointermove", (event) => fingers.has(event.pointerId) && follow(event));
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  pad.addEventListener("contextmenu", (event) => event.preventDefault());
  // A screen reader clicks without a pointer.
  pad.addEventListener("click", ({ detail, target }) => {
    const button = !detail && target instanceof Element && target.closest("button");
    if (button) tap(app, /** @type {Action} */ (button.dataset.action));
  });
}

/**
 * A swipe is a step, and a tap waits. A finger that stays down may go on to swipe another way.
 * @param {App} app
 * @param {HTMLElement} board
 */
function listenToSwipes(app, board) {
  /** @type {{id: number, x: number, y: number, way: string} | null} */
  let finger = null;
  board.addEventListener(
    "pointerdown",
    ({ pointerId: id, pointerType, clientX: x, clientY: y }) => {
      if (pointerType !== "mouse") finger = { id, x, y, way: "" };
    },
  );
  board.addEventListener("pointermove", ({ pointerId: id, clientX: x, clientY: y }) => {
    const actions = app.session.match.player?.character.actions;
    if (finger?.id !== id || !actions) return;
    const [dx, dy] = [x - finger.x, y - finger.y];
    if (Math.hypot(dx, dy) < SWIPE_PIXELS) return;
    /** @param {Action} step */
    const fit = (step) => {
      const [across, down] = Xolemas.STEPS[step];
      return (across * dx + down * dy) / Math.hypot(across, down);
    };
    const steps = actions.filter((action) => COMPASS.includes(action) && fit(action) > 0);
    const way = steps.sort((one, other) => fit(other) - fit(one))[0];
    if (way && way !== finger.way) tap(app, way);
    finger = { id, x, y, way: way ?? "none" };
  });
  board.addEventListener("pointerup", ({ pointerId }) => {
    if (finger?.id !== pointerId) return;
    if (!finger.way && app.session.phase === "running") tap(app, "stay");
    finger = null;
  });
}

/**
 * @param {App} app
 * @param {Action} action
 */
function tap(app, action) {
  app.session.press("tap", action);
  app.session.release("tap");
  app.refresh();
}
