// Turns keys into moves and commands. Moves go by where a key lies, so they suit any layout.

import { byId } from "./elements.js";

/** @type {Record<Action, string>} */
const CODES = {
  N: "ArrowUp KeyW Numpad8",
  W: "ArrowLeft KeyA Numpad4",
  S: "ArrowDown KeyS Numpad2",
  E: "ArrowRight KeyD Numpad6",
  NW: "Home KeyQ Numpad7",
  NE: "PageUp KeyE Numpad9",
  SW: "End KeyZ Numpad1",
  SE: "PageDown KeyC Numpad3",
  stay: "Space Period Numpad5",
  left: "KeyJ",
  right: "KeyL",
};
const ACTIONS = new Map(
  Object.entries(CODES).flatMap(([action, codes]) =>
    codes.split(" ").map((code) => [code, /** @type {Action} */ (action)]),
  ),
);

/** @param {import("./app.js").App} app */
export function listenToKeys(app) {
  /** @type {Map<string, () => void>} */
  const commands = new Map([
    ["n", () => app.restart()],
    ["p", () => app.togglePause()],
    ["escape", () => app.togglePause()],
    ["t", () => app.choose({ showsThoughts: !app.choices.showsThoughts })],
  ]);
  addEventListener("keydown", (event) => {
    if (areOptionsOpen()) {
      if (event.key === "Escape") byId("close-options").click();
      return;
    }
    if (event.ctrlKey || event.altKey || event.metaKey || isForControl(event)) return;
    const { session } = app;
    const action = ACTIONS.get(event.code);
    const command =
      action === "stay" && !session.match.player
        ? commands.get("p")
        : !action && commands.get(event.key?.toLowerCase());
    if (!command && !(action && session.isSteered)) return;
    event.preventDefault();
    // Turn by turn, a key that is held walks on.
    if (event.repeat && (command || session.pace)) return;
    if (command) command();
    else if (action) session.press(event.code, action, true);
    app.refresh();
  });
  addEventListener("keyup", (event) => {
    app.session.release(event.code);
    app.refresh();
  });
}

/** On a small screen they cover the game, which must not go on behind them. */
function areOptionsOpen() {
  return byId("close-options").getClientRects().length > 0;
}

/**
 * Return whether a key belongs to the control that has the focus.
 * @param {KeyboardEvent} event
 */
function isForControl({ target, code }) {
  if (!(target instanceof Element)) return false;
  return target.matches("input, select") || (code === "Space" && target.matches("button, summary"));
}
