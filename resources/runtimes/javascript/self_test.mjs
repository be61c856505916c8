// Replays games that XOLEMAS recorded: `node self_test.mjs [FOLDER]...`, or this folder's.

import { pathToFileURL } from "node:url";

import * as runtime from "./brain.mjs";
import { check } from "./self_test_check.mjs";

const folders = process.argv.slice(2).map((path) => pathToFileURL(`${path}/`));
for (const folder of folders.length > 0 ? folders : [import.meta.url]) {
  const { default: data } = await import(new URL("brain_data.mjs", folder));
  const { default: record } = await import(new URL("self_test_data.mjs", folder));
  const { agreed, asked } = check(runtime, data, record);
  console.log(`${agreed} of ${asked} answers agree with XOLEMAS`);
  if (agreed < asked) process.exitCode = 1;
}
