// The words round the board: the goal and the time above, the cards on it, and the caption below.

import { byId, setText } from "./elements.js";
import { headline, keyWords, opening, resultWords, standing } from "./words.js";

/** @typedef {import("./app.js").App} App */

const SHORT_OF_TIME = 0.15;

/**
 * Bring the words up to date. It is called in every frame.
 * @param {App} app
 */
export function showStage(app) {
  const { match, pace, phase } = app.session;
  const { left, signals, time, share } = standing(match, pace);
  setText(byId("goal"), match.player?.character.goal ?? app.content.words.aims);
  setText(byId("left"), left);
  setText(byId("signals"), signals);
  setText(byId("time"), time);
  byId("strip").classList.toggle("short", share < SHORT_OF_TIME);
  byId("time-bar").style.transform = `scaleX(${share})`;
  setText(byId("caption"), caption(app));
  const pause = /** @type {HTMLButtonElement} */ (byId("pause"));
  pause.disabled = !pace || !["running", "paused"].includes(phase);
  setText(byId("pause-words"), phase === "paused" ? "Go on" : "Pause");
  if (document.body.dataset.phase !== phase) changePhase(app);
}

/** @param {App} app */
export function showHelp({ character, content, difficulty, session }) {
  const how = isTouch() ? "Use the pad, or swipe on the board." : `${keyWords(character)}.`;
  const running = session.pace ? "You run on until you turn or wait." : "";
  const basics = `${how} ${running} ${character.marks} ${content.words.hazards}`;
  const thoughts = "With Thoughts on, a dotted line shows where each character is going.";
  const more = isTouch() ? "" : "P pauses · N begins a new game · T shows thoughts.";
  setText(byId("title-goal"), character.goal);
  setText(byId("title-help"), basics);
  const level = `${opening(difficulty.name)}: ${difficulty.words}`;
  setText(byId("title-difficulty"), level);
  setText(
    byId("difficulty-words"),
    session.match.player ? level : "You are watching the team as it was shared.",
  );
  setText(byId("help"), `${basics} ${thoughts} ${more}`);
}

function isTouch() {
  return document.documentElement.classList.contains("touch");
}

/** @param {App} app */
function caption({ session: { match, phase, refusal, commentary } }) {
  const how = isTouch() ? "Touch an arrow" : "Press an arrow key";
  if (phase === "paused") return match.player ? `Paused. ${how} to go on.` : "Paused.";
  if (!match.player) return commentary.line || "The characters play by their own brains.";
  if (phase === "ready") return `${how} to begin.`;
  return refusal || (phase === "running" && !isTouch() ? keyWords(match.player.character) : "");
}

/**
 * Show the card of a phase, if it has one, and move the focus to match.
 * @param {App} app
 */
function changePhase(app) {
  const { phase } = app.session;
  const hadFocus = byId("cards").contains(document.activeElement);
  document.body.dataset.phase = phase;
  byId("title-card").hidden = phase !== "title";
  byId("result-card").hidden = phase !== "over";
  if (phase === "over") fillResult(app);
  // The result leaves the place where the game ended in view.
  const away = app.isActionHigh ? "bottom" : "top";
  byId("cards").dataset.place = phase === "over" ? away : "middle";
  // Somebody who is typing a name or choosing from a list keeps the focus.
  if (!hadFocus && document.activeElement?.matches("input, select")) return;
  if (phase === "over") byId("again").focus({ preventScroll: true });
  else if (phase === "title") byId("title-play").focus({ preventScroll: true });
  else if (hadFocus || phase === "running") byId("board").focus({ preventScroll: true });
}

/** @param {App} app */
function fillResult({ session: { match, pace }, games, latest }) {
  setText(byId("headline"), headline(match));
  byId("headline").classList.toggle("won", match.player !== null && match.result === "won");
  setText(byId("result"), `${opening(resultWords(match, pace))}.`);
  const best = latest && games.bestBeside(latest);
  const level = opening(latest?.difficulty ?? "");
  const isBest = best && Number(latest.merit) > Number(best.merit);
  const record = isBest
    ? `That is your best on ${level}!`
    : `Your best on ${level}: ${best?.summary}.`;
  setText(byId("record"), best ? record : "");
  setText(byId("again"), match.player ? "Play again" : "Watch another");
  setText(byId("other-mode"), match.player ? "Watch a demo" : "Play");
}
