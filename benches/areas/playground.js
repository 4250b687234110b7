// The playground's and the comparison's targets.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { button, click, frameRate, longestTask, memory, open, SMOOTH, still } from "../probes.js";

/** @typedef {import("../probes.js").Case} Case */

const BIG_RING = "#/play?strategy=ring&servers=100&vnodes=150&keys=1000000";

/** Loads npm `consistent-hash` into the page, and gives a way to time it placing a million ready-made keys.
 * @param {import("../probes.js").Page} page */
async function peer(page) {
  const source = readFileSync(createRequire(import.meta.url).resolve("consistent-hash"), "utf8");
  const Ring = await page.evaluateHandle(`(module => { ${source}; return module.exports })({})`);
  const place = await Ring.evaluateHandle((/** @type {any} */ Ring) => {
    const keys = Array.from({ length: 1e6 }, (_, number) => `user:${number}`);
    const [ring, owners] = [new Ring(), new Uint8Array(keys.length)];
    for (let server = 0; server < 100; server++) ring.add(server, 150);
    return () => {
      const start = performance.now();
      for (let index = 0; index < keys.length; index++) owners[index] = ring.get(keys[index]);
      return performance.now() - start;
    };
  });
  const time = () => place.evaluate((place) => place());
  // Its first pass sorts the ring, flattens the strings and warms the compiler.
  await time();
  return time;
}

/** @type {Case} */
export async function addServer(page) {
  await open(page, BIG_RING);
  const timePeer = await peer(page);
  const readings = [];
  for (let turn = 0; turn < 3; turn++) {
    const theirs = await timePeer();
    const ours = await click(button(page, "Add server"));
    await still(page);
    readings.push(
      { work: "Add server, 1,000,000 keys on a ring of 100 × 150", value: ours, unit: "ms", under: 50 },
      { work: "npm `consistent-hash` placing those keys", value: theirs, unit: "ms" },
      { work: "The first as a share of the second", value: ours / theirs, unit: "×", under: 0.5 },
    );
  }
  return readings;
}

/** @type {Case} */
export async function bigRing(page) {
  await open(page, BIG_RING);
  const longest = await longestTask(page, async () => {
    for (const name of ["Add server", "Add server", "Undo", "Add hot key", "Trace a key"]) {
      await click(button(page, name));
    }
  });
  return [
    { work: "Longest task in five clicks on that ring", value: longest, unit: "ms", under: 50 },
    { work: "Page memory after them", value: await memory(page), unit: "MB", under: 150 },
  ];
}

/** @param {string} work @param {string} route @returns {Case} */
const motion = (work, route) => async (page) => {
  await open(page, route);
  await click(button(page, "Add server"));
  return [{ work, value: await frameRate(page), ...SMOOTH }];
};

export const dotsOfModN = motion(
  "100,000 dots, mod N from 11 servers to 12",
  "#/play?strategy=mod&servers=11&keys=100000",
);
export const dotsOfRivals = motion("100,000 keys in each of four panels", "#/compare?keys=100000");

/** @type {Case} */
export async function firstPicture(page) {
  const work = "Opening the file to the first picture";
  const opening = { work, value: await open(page, ""), unit: "ms", under: 500 };
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await click(button(page, "Add server"));
  return [
    opening,
    { work: "The default scene, processor slowed 4×", value: await frameRate(page), ...SMOOTH },
  ];
}
