// What the board shows of a game at one moment, between turns too.

import { REACH } from "./commentary.js";
import { clamp, shortWay } from "./geometry.js";
import { BURST_TURNS } from "./match.js";
import { cellsWithin } from "./sense_shapes.js";

/** @typedef {import("./actor.js").Actor} Actor */
/** @typedef {import("./match.js").Match} Match */

const MOOD_TONES = ["danger", "accent", "coached", "learned"];
/** For so long before an item's signal ends, those who run from it blink. */
const BLINKING_TURNS = 6;

/**
 * @param {import("./session.js").Session} session
 * @param {boolean} showsThoughts
 * @returns {Scene}
 */
export function sceneOf({ match, time, moments, phase }, showsThoughts) {
  const items = match.items.filter((item) => item.takenAt > time + REACH);
  const scene = {
    time,
    pieces: match.actors.map((actor) => pieceOf(match, actor, time)),
    items,
    stillNeeded: Math.max(match.content.data.needed - match.items.length + items.length, 0),
    view: null,
    moments: moments.filter((moment) => moment.time <= time),
    isWaiting: ["title", "ready", "paused"].includes(phase),
    showsThoughts,
  };
  return match.player?.character.sight && !match.isOver
    ? asKnown(scene, match, match.player)
    : scene;
}

/**
 * @param {Match} match
 * @param {Actor} actor
 * @param {number} time
 * @returns {Piece}
 */
export function pieceOf(match, actor, time) {
  const { character, number, caughtAt, thought, reaction } = actor;
  const { player, content } = match;
  const part = clamp(time - match.turn + 1, 0, 1);
  const [dx, dy] = actor.track.offsetAt(time);
  const [x, y] = actor.cell;
  const caughtAge = caughtAt !== null && time >= caughtAt ? (time - caughtAt) / BURST_TURNS : null;
  const aside = actor.thrown * Math.min(6 * (caughtAge ?? 0), 1);
  const isReacting = time >= reaction.from && time < reaction.until;
  const mood = thought?.mood ?? "";
  const stir = Math.max(character.moods.indexOf(mood), 0);
  const { noticed, feared } = match.variant.signalsHeeded[number];
  /** @param {number[]} signals */
  const turnsLeft = (signals) =>
    Math.max(0, ...signals.map((one) => (match.signalsUntil.get(one) ?? 0) - match.turn));
  const fear = turnsLeft(feared);
  const signal = content.words.signals[thought?.signal ?? -1] ?? "";
  const isPlayer = actor === player;
  const isAlly = !isPlayer && character.side === player?.character.side;
  return {
    number,
    character,
    x: x + dx + aside,
    y: y + dy,
    facing: actor.lastFacing + shortWay(actor.facing - actor.lastFacing, 4) * part,
    heading:
      actor.lastHeading + shortWay(actor.heading - actor.lastHeading, 360) * Math.min(2 * part, 1),
    step: Xolemas.STEPS[actor.action],
    facesLeft: actor.facesLeft,
    reaction: caughtAge !== null ? "caught" : isReacting ? reaction.kind : "",
    mood,
    moodTone: stir ? (fear ? "retreat" : MOOD_TONES[(stir - 1) % MOOD_TONES.length]) : "",
    signal,
    hasWaves: Boolean(signal || (turnsLeft(noticed) && !mood && !fear)),
    isTinted: fear > 0 && !(fear <= BLINKING_TURNS && fear % 2),
    isPlayer,
    hasSenses: character.sight > 0 && !isAlly && caughtAge === null,
    caughtAge: caughtAge && Math.min(caughtAge, 1),
    isGhost: false,
    doing: isPlayer || caughtAge !== null ? "" : actor.doing,
    goal: isPlayer || caughtAge !== null ? null : (thought?.goal ?? null),
  };
}

/**
 * Hide the opponents that the player does not notice, and add a ghost where it remembers one.
 * @param {Scene} scene
 * @param {Match} match
 * @param {Actor} player
 * @returns {Scene}
 */
function asKnown(scene, match, player) {
  const { actors, game, terrain } = match;
  const { character, cell, name } = player;
  const view = viewOf(match, player);
  const heard = cellsWithin(terrain, cell, character.actions, character.hearing);
  const against = character.role === "prey" ? "hunter" : "prey";
  const { contact, quarry, quarryAt } = game.thoughtOf(name);
  const pieces = scene.pieces.flatMap((piece) => {
    const at = terrain.numberOf(...actors[piece.number].cell);
    const isNoticed = view.has(at) || heard.has(at) || piece.caughtAge !== null;
    if (piece.character.role !== against || isNoticed) return [piece];
    if (contact === "unknown" || quarry !== piece.character.name || !quarryAt) return [];
    const blank = {
      reaction: "",
      moodTone: "",
      signal: "",
      doing: "",
      goal: null,
      hasWaves: false,
    };
    return [
      { ...piece, ...blank, x: quarryAt[0], y: quarryAt[1], hasSenses: false, isGhost: true },
    ];
  });
  return { ...scene, pieces, view };
}

/** @type {WeakMap<Match, {turn: number, cells: Set<number>}>} */
const views = new WeakMap();

/**
 * Return the cells that the player sees. They are worked out once a turn.
 * @param {Match} match
 * @param {Actor} player
 */
function viewOf(match, { name, character: { sight }, cell }) {
  const { game, terrain, turn } = match;
  const known = views.get(match);
  if (known?.turn === turn) return known.cells;
  /** @type {Set<number>} */
  const cells = new Set();
  const [across, down] = [Math.min(sight, terrain.width), Math.min(sight, terrain.height)];
  for (let y = cell[1] - down; y <= cell[1] + down; y++) {
    for (let x = cell[0] - across; x <= cell[0] + across; x++) {
      const number = terrain.numberOf(x, y);
      if (number >= 0 && game.sees(name, ...terrain.cellOf(number))) cells.add(number);
    }
  }
  views.set(match, { turn, cells });
  return cells;
}
