// How a game stands and how it ended, in the words of the app's Play mode.

/** @typedef {import("./match.js").Match} Match */

/** An item's signal with more turns left than this is up for the rest of the game. */
const FOR_EVER = 1e8;

/** @type {(words: string) => string} */
export const opening = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/**
 * Keep a name that is written from right to left from reordering the words round it.
 * @type {(name: string) => string}
 */
export const isolated = (name) => (/^[ -~]*$/.test(name) ? name : `\u2068${name}\u2069`);

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** @type {(words: string[]) => string} */
export const listed = (words) =>
  words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words.at(-1)}` : words.join("");

/**
 * Return a span of a game in seconds at a pace or, if that is 0, in turns.
 * @type {(turns: number, pace: number) => string}
 */
const timeWords = (turns, pace) =>
  pace ? `${(turns / pace).toFixed(1)} s` : counted(turns, "turn");

/**
 * Return what is left to do, the signals that are up, and the time that is left.
 * @param {Match} match
 * @param {number} pace In turns a second.
 */
export function standing(match, pace) {
  const { data, words } = match.content;
  const prey = match.withRole("prey");
  const toGo = Math.max(data.needed - match.game.itemsTaken(), 0);
  const caught = prey.filter((actor) => actor.caughtAt !== null).length;
  const left = [
    data.needed > 0 && (toGo ? `${counted(toGo, words.item, words.items)} to go` : "All taken"),
    prey.length > 1 && `${caught} of ${prey.length} ${words.caught}`,
  ];
  const signals = [...match.signalsUntil]
    .filter(([, until]) => until > match.turn)
    .map(([signal, until]) => {
      const name = isolated(words.signals[signal]);
      return until > FOR_EVER ? name : `${name} ${timeWords(until - match.turn, pace)}`;
    });
  const turns = data.turns - match.turn;
  const seconds = Math.ceil(turns / pace);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return {
    left: left.filter(Boolean).join(" · "),
    signals: signals.join(" · "),
    time: pace ? clock : counted(turns, "turn"),
    share: turns / data.turns,
  };
}

/**
 * Return the few words with which a game ends.
 * @param {Match} match
 */
export function headline({ content, game, player, result }) {
  if (player) {
    if (result === "lost") return player.character.loss;
    return result === "won" ? "You win!" : "Out of time";
  }
  if (game.winner === "prey") return `${opening(content.words.winner)} won`;
  return game.winner ? "The hunters won" : "Out of time";
}

/**
 * Return a game's result: "won in 10.2 s", "caught after 40 turns, with 1 of 2 gems".
 * @param {Match} match
 * @param {number} pace
 */
export function resultWords({ content: { data, words }, game, player, result }, pace) {
  const span = timeWords(game.turn, pace);
  if (!player) return `${game.winner === "hunters" ? words.caught : "it ended"} after ${span}`;
  const isPrey = player.character.role === "prey";
  if (result === "won") {
    return isPrey && !data.can_prey_win ? `lasted all ${span}` : `won in ${span}`;
  }
  const taken = Math.min(game.itemsTaken(), data.needed);
  const haul = `, with ${taken} of ${counted(data.needed, words.item, words.items)}`;
  const how = result === "lost" && isPrey ? words.caught : result;
  return `${how} after ${span}${isPrey && data.needed ? haul : ""}`;
}

/**
 * Return a line that says which keys move a character.
 * @param {Character} character
 */
export function keyWords({ actions, canTurn }) {
  const parts = [
    "Arrows or W A S D move",
    actions.some((action) => action.length === 2) && "two at once, or Q E Z C, go diagonally",
    canTurn && "J L turn",
    "Space waits",
  ];
  return parts.filter(Boolean).join(" · ");
}
