// The library beside the `hashring` crate: `benches/placing.rs`, run natively and as WebAssembly.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** @typedef {import("../probes.js").Case} Case */

const BENCH = ["bench", "--quiet", "--locked", "--bench=placing"];
const BOUND = "target/placing";

/** @param {string} program @param {string[]} words */
const linesOf = (program, words) => execFileSync(program, words, { encoding: "utf8" }).trim().split("\n");

/** @param {string} where @param {string[]} rounds */
function readings(where, rounds) {
  return rounds.flatMap((line) => {
    const [first, theirFirst, next, theirNext] = line.split(" ").map(Number);
    return [
      { work: `${where}: 1,000,000 keys hashed and placed on a ring of 100 × 150`, value: first, unit: "ms" },
      { work: `${where}: \`hashring\` takes`, value: theirFirst / first, unit: "× as long", atLeast: 3 },
      { work: `${where}: placed again after adding a server`, value: next, unit: "ms" },
      { work: `${where}: \`hashring\` then takes`, value: theirNext / next, unit: "× as long", atLeast: 10 },
    ];
  });
}

/** @type {Case} */
export async function native() {
  return readings("Native", linesOf("cargo", BENCH));
}

/** @type {Case} */
export async function inBrowser(page) {
  const build = [...BENCH, "--no-run", "--target=wasm32-unknown-unknown", "--message-format=json"];
  const built = linesOf("cargo", build).map((line) => JSON.parse(line));
  const { executable } = built.find(({ target }) => target?.name === "placing");
  linesOf("wasm-bindgen", ["--target=no-modules", `--out-dir=${BOUND}`, "--out-name=placing", executable]);

  /** @type {string[]} */
  const rounds = [];
  page.on("console", (message) => rounds.push(message.text()));
  const glue = readFileSync(`${BOUND}/placing.js`, "utf8");
  const wasm = readFileSync(`${BOUND}/placing_bg.wasm`, "base64");
  await page.evaluate(`${glue}; void wasm_bindgen.initSync({ module: Uint8Array.fromBase64("${wasm}") })`);
  return readings("WebAssembly", rounds);
}
