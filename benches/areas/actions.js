// Each action at three sizes, and the longest links.

import { button, click, follow, memory, open, watched } from "../probes.js";

/** @typedef {import("../probes.js").Case} Case */

const ACTIONS = [
  "add",
  "remove B",
  "weight C 2",
  "fail D",
  "recover D",
  "hot user:7 30",
  "salt user:7 20",
  "pin user:9 A",
  "scan user:20 50",
  "write 100",
];

/** Adds one action after another to the address. @param {number} keys @returns {Case} */
const everyAction = (keys) => async (page) => {
  let link = `#/play?servers=12&vnodes=150&keys=${Math.min(keys, 10_000_000 - 100)}`;
  await open(page, link);
  const column = `${keys.toLocaleString("en-GB")} keys`;
  const readings = [];
  /** @type {number[]} */
  const tasks = [];
  /** @param {string} work @param {() => Promise<number>} act */
  const time = async (work, act) => ({ work, column, value: await watched(page, tasks, act), unit: "ms" });
  for (const action of ACTIONS) {
    link += `&do=${encodeURIComponent(action)}`;
    readings.push(await time(`\`${action}\``, () => follow(page, link)));
  }
  for (const name of ["Add server", "Undo", "Redo", "Trace a key"]) {
    readings.push(await time(`"${name}"`, () => click(button(page, name))));
  }
  await page.locator(".keys > summary").click();
  readings.push(await time('"Export placement"', () => click(button(page, "Export placement"))));
  return [...readings, { work: "Longest task in all these", column, value: Math.max(...tasks), unit: "ms" }];
};

export const few = everyAction(100);
export const many = everyAction(100_000);
export const most = everyAction(10_000_000);

/** @type {Case} */
export async function longLink(page) {
  const scene = "#/play?servers=12&vnodes=150&keys=1000000";
  const turns = Array.from({ length: 500 }, (_, turn) => `&do=add+s${turn}&do=remove+s${turn}`);
  await open(page, scene);
  // New seeds, so that no link reuses the keys before it. The first only warms the compiler.
  await follow(page, `${scene}&seed=3${turns[0]}`);
  const short = await follow(page, `${scene}&seed=1${turns[0]}`);
  const long = await follow(page, `${scene}&seed=2${turns.join("")}`);
  return [
    {
      work: "A link of 1,000 actions against one of 2, at 1,000,000 keys",
      value: long / short,
      unit: "×",
      under: 1.5,
    },
  ];
}

/** @type {Case} */
export async function tenMillion(page) {
  const scene = "#/play?servers=100&vnodes=150&do=add";
  await open(page, `${scene}&keys=1000000&seed=1`);
  const million = await follow(page, `${scene}&keys=1000000`);
  /** @type {number[]} */
  const tasks = [];
  const time = await watched(page, tasks, () => follow(page, `${scene}&keys=10000000`));
  return [
    { work: "10,000,000 keys on a ring: link", value: time, unit: "ms" },
    { work: "The same, against 1,000,000 keys", value: time / million, unit: "×", under: 12 },
    { work: "Its longest task", value: tasks[0], unit: "ms", under: 50 },
    { work: "Its page memory", value: await memory(page), unit: "MB", under: 500 },
  ];
}
