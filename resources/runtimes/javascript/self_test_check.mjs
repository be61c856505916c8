// The self-test's comparisons. They need nothing of Node, so a browser can make them too.
// @ts-nocheck: each call of a record has values of its own kinds.

/** Return whether two answers are equal throughout. -0 is not 0. */
function isSame(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return Object.is(one, other);
  const keys = Object.keys(one);
  const isShared = (key) => Object.hasOwn(other, key) && isSame(one[key], other[key]);
  return keys.length === Object.keys(other).length && keys.every(isShared);
}

/** Return a flat list as rows of some length. */
function rows(values, length) {
  const count = values.length / length;
  return Array.from({ length: count }, (_, row) => values.slice(row * length, (row + 1) * length));
}

/**
 * Make the calls of a record, and count the answers that agree with it.
 * @param {typeof import("./brain.mjs")} runtime
 * @param {object} data What brain_data.mjs holds.
 * @param {object} record What self_test_data.mjs holds.
 * @returns {{agreed: number, asked: number}}
 */
export function check({ Brain, Game }, data, record) {
  const draws = record.draws.values();
  const options = { data, random: () => (draws.next().value ?? 0) / 2 ** 53 };
  const names = data.agents.map((agent) => agent.name);
  const named = (entries) => Object.fromEntries(entries.map(([who, one]) => [names[who], one]));
  const boardOf = (values) =>
    named(rows(values, 4).map(([who, x, y, facing]) => [who, [x, y, "NESW"[facing]]]));

  const brain = new Brain(options);
  let game = new Game(null, options);
  let board = {};
  const verdicts = [];
  const expect = (answer, wanted) => verdicts.push(isSame(answer, wanted));
  const calls = {
    game: (...values) => (game = new Game(boardOf(values), options)),
    step: (...told) => game.step(named(rows(told, 2))),
    shows: (turn, isOver, winner, ...values) =>
      expect(
        [game.turn, game.isOver, game.winner, game.board],
        [turn, isOver, winner || null, boardOf(values)],
      ),
    taken: (count) => expect(game.itemsTaken(), count),
    take: (x, y) => brain.takeItem(x, y),
    noticed: (count) => expect(brain.itemsTaken(), count),
    mind: (who, mood, heading, rule) =>
      expect(
        [game.moodOf(names[who]), game.headingOf(names[who]), game.ruleOf(names[who])],
        [mood || null, heading, rule],
      ),
    sees: (who, x, y, answer) => expect(game.sees(names[who], x, y), answer),
    can: (who, action, answer) =>
      expect(
        [brain.canMove(names[who], action, game.board), game.canMove(names[who], action)],
        [answer, answer],
      ),
    reset: () => brain.reset(),
    board: (...values) => (board = boardOf(values)),
    tick: () => brain.tick(board),
    wall: (x, y, isWall) => brain.setWall(x, y, isWall),
    move: (who, action) => expect(brain.move(names[who], board), action),
    pixel: (left, top, x, y) =>
      expect([...brain.toCell(left, top), ...brain.toCell(...brain.toPixel(x, y))], [x, y, x, y]),
    duration: (who, action, hundredths) =>
      expect(Math.floor(brain.duration(names[who], action) * 100 + 0.25), hundredths),
  };
  for (const [kind, ...values] of record.calls) {
    // A level can have more items than a call can have arguments.
    if (kind === "items") expect(game.itemsLeft(), rows(values, 3));
    else calls[kind](...values);
  }
  return { agreed: verdicts.filter(Boolean).length, asked: verdicts.length };
}
