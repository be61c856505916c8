// Starts the page.

import { check } from "../runtimes/javascript/self_test_check.mjs";
import { App } from "./app.js";
import { dataOf, loadContent } from "./content.js";
import { connectControls, showGames } from "./controls.js";
import { byId, setText } from "./elements.js";
import { listenToKeys } from "./keyboard.js";
import { listenToTouches } from "./touch.js";

/** @param {Content} content */
function showSelfTest(content) {
  byId("notice").hidden = location.hash !== "#self-test";
  if (byId("notice").hidden) return;
  const { agreed, asked } = check(Xolemas, dataOf(content, content.shared), content.selfTest);
  const verdict = `${agreed} of ${asked} answers agree with XOLEMAS`;
  setText(byId("notice"), verdict);
  console[agreed === asked ? "log" : "error"](verdict);
}

/**
 * A game stops while its player is elsewhere.
 * @param {App} app
 */
function followWindow(app) {
  addEventListener("blur", () => app.session.match.player && app.pause());
  addEventListener("pagehide", () => app.pause());
  document.addEventListener("visibilitychange", () => document.hidden && app.pause());
  // The window's own event also comes when only the screen's density changes.
  addEventListener("resize", () => app.refresh());
  new ResizeObserver(() => app.refresh()).observe(byId("board"));
}

async function start() {
  const { content, images } = await loadContent();
  const app = new App(content, images);
  connectControls(app);
  listenToKeys(app);
  listenToTouches(app);
  followWindow(app);
  app.showAll();
  showGames(app);
  byId("page").hidden = false;
  showSelfTest(content);
  addEventListener("hashchange", () => showSelfTest(content));
}

start().catch(giveUp);
