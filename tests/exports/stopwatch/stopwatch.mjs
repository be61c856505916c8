// Prints the microseconds that each recorded board's moves take.

import { Brain } from "./brain.mjs";
import data from "./brain_data.mjs";
import record from "./self_test_data.mjs";

const [brain, names, turns] = [new Brain(), data.agents.map((agent) => agent.name), []];
for (const [call, ...values] of record.calls) {
  if (call === "move") turns.at(-1).asked.push(names[values[0]]);
  if (call !== "board") continue;
  const board = new Map();
  for (let at = 0; at < values.length; at += 4) {
    board.set(names[values[at]], values.slice(at + 1, at + 4));
  }
  turns.push({ board, asked: [] });
}
const times = turns.map(({ board, asked }) => {
  const start = performance.now();
  for (const name of asked) brain.move(name, board);
  return (performance.now() - start) * 1000;
});
for (const time of times) console.log("took", time);
