// The buttons and lists of the page, and the visitor's games.

import { byId, fromTemplate, setText, within } from "./elements.js";
import { download } from "./saved_games.js";
import { counted, isolated, opening } from "./words.js";

/** @typedef {import("./app.js").App} App */

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {App} app */
export function connectControls(app) {
  const { characters, paces, title } = app.content;
  for (const heading of within(document.body, ".game-title")) setText(heading, title);
  const playable = characters.flatMap(({ name, role }, number) =>
    role === "bystander"
      ? []
      : [new Option(name === role ? name : `${isolated(name)} (${role})`, String(number))],
  );
  byId("character").append(...playable);
  byId("pace").append(...paces.map(([name, steps]) => new Option(name, String(steps))));
  const isWatching = () => app.session.match.player === null;
  const downloadAll = () => {
    app.pause();
    download(app.games.fileOf(app.games.all, app.choices.player));
  };
  /** @type {Record<string, () => void>} */
  const clicks = {
    play: () => isWatching() && app.begin("ready"),
    watch: () => isWatching() || app.begin("watch"),
    "title-play": () => app.leaveTitle(),
    "title-watch": () => app.begin("watch"),
    again: () => app.restart(),
    "other-mode": () => app.begin(isWatching() ? "ready" : "watch"),
    "new-game": () => app.restart(),
    pause: () => app.togglePause(),
    thoughts: () => app.choose({ showsThoughts: !app.choices.showsThoughts }),
    theme: () => app.choose({ theme: app.theme === "dark" ? "light" : "dark" }),
    more: () => showOptions(app, true),
    "close-options": () => showOptions(app, false),
    download: downloadAll,
    "result-download": downloadAll,
    clear: () => confirm("Delete the games that you have played here?") && app.clearGames(),
  };
  for (const [id, handler] of Object.entries(clicks)) byId(id).addEventListener("click", handler);
  byId("character").onchange = () => app.choose({ played: Number(field("character").value) });
  byId("pace").onchange = () => app.choose({ pace: Number(field("pace").value) });
  byId("player").oninput = () => app.choose({ player: field("player").value });
  giveKeysBack(app);
}

/**
 * Show the present choices.
 * @param {App} app
 */
export function showChoices(app) {
  const { choices, session } = app;
  const isWatching = session.match.player === null;
  document.body.classList.toggle("watching", isWatching);
  document.body.classList.toggle("thinking", choices.showsThoughts);
  byId("play").setAttribute("aria-pressed", String(!isWatching));
  byId("watch").setAttribute("aria-pressed", String(isWatching));
  byId("thoughts").setAttribute("aria-checked", String(choices.showsThoughts));
  setText(byId("theme"), app.theme === "dark" ? "Light colours" : "Dark colours");
  field("character").value = String(choices.played);
  field("pace").value = String(choices.pace);
  if (field("player").value !== choices.player) field("player").value = choices.player;
  const group = byId("difficulty");
  while (group.children.length > app.difficulties.length) group.lastElementChild?.remove();
  app.difficulties.forEach(({ name, words }, at) => {
    const button =
      within(group, "button")[at] ?? group.appendChild(document.createElement("button"));
    setText(button, opening(name));
    button.title = opening(words);
    button.setAttribute("aria-pressed", String(!isWatching && name === app.difficulty.name));
    button.onclick = () => app.choose({ difficulty: name });
  });
}

/**
 * List the visitor's games, the newest first.
 * @param {App} app
 */
export function showGames(app) {
  const { all, isUnsafe } = app.games;
  const rows = all.map((game, at) => {
    const row = fromTemplate("game-row");
    const [summary, details, save] = within(row, ".summary, .details, button");
    const who = isolated(app.content.characters[game.character].name);
    setText(summary, opening(String(game.summary)));
    setText(details, `Game ${at + 1} · ${opening(String(game.difficulty))} · ${who}`);
    summary.classList.toggle("won", game.isWin);
    save.title = `Download game ${at + 1}`;
    save.setAttribute("aria-label", save.title);
    save.onclick = () => download(app.games.fileOf([game], app.choices.player));
    return row;
  });
  byId("game-list").replaceChildren(...rows.reverse());
  for (const id of ["download", "result-download"]) {
    setText(
      byId(id),
      all.length > 1 ? `Download your ${counted(all.length, "game")}` : "Download your game",
    );
  }
  for (const element of within(document.body, ".needs-games")) element.hidden = !all.length;
  byId("unsafe").hidden = !isUnsafe;
}

/**
 * Open or close the sheet that holds the options on a small screen.
 * @param {App} app
 * @param {boolean} isOpen
 */
function showOptions(app, isOpen) {
  document.body.classList.toggle("options-open", isOpen);
  byId("more").setAttribute("aria-expanded", String(isOpen));
  byId(isOpen ? "close-options" : "more").focus();
  if (isOpen) app.pause();
}

/**
 * After a click, the keys go back to the game. Somebody who came by Tab keeps their place.
 * @param {App} app
 */
function giveKeysBack(app) {
  let usesPointer = false;
  addEventListener("pointerdown", () => (usesPointer = true));
  addEventListener("keydown", () => (usesPointer = false));
  const giveBack = () => usesPointer && byId("board").focus({ preventScroll: true });
  addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("button, summary") && giveBack(),
  );
  for (const list of within(document.body, "select")) list.addEventListener("change", giveBack);
  for (const input of within(document.body, "input, select")) input.onfocus = () => app.pause();
  byId("player").addEventListener("keydown", ({ key }) => key === "Enter" && byId("board").focus());
}
