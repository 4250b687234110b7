// Each strategy at small and large sizes, by link and click.

import { button, click, follow, longestTask, memory, open } from "../probes.js";

/** @typedef {import("../probes.js").Case} Case */

/** @param {string} name @param {string} settings @returns {Case} */
const strategy = (name, settings) => async (page) => {
  await open(page, "");
  const readings = [];
  for (const [keys, servers] of [
    [100, 2],
    [100_000, 12],
    [1_000_000, 999],
  ]) {
    const work = `${name}, ${keys.toLocaleString("en-GB")} keys, ${servers} servers`;
    const link = await follow(page, `#/play?${settings}&keys=${keys}&servers=${servers}`);
    readings.push(
      { work: `${work}: link`, value: link, unit: "ms" },
      { work: `${work}: Add server`, value: await click(button(page, "Add server")), unit: "ms" },
    );
  }
  return readings;
};

export const modulo = strategy("Mod N", "strategy=mod");
export const ring = strategy("Ring", "strategy=ring&vnodes=150");
export const range = strategy("Range", "strategy=range");
export const buckets = strategy("Buckets", "strategy=buckets");
export const directory = strategy("Directory", "strategy=directory&workload=tenants");

/** @type {Case} */
export async function longLink(page) {
  const scene = "#/play?servers=12&vnodes=150&keys=1000000";
  const turns = Array.from({ length: 500 }, (_, turn) => `&do=add+s${turn}&do=remove+s${turn}`);
  await open(page, scene);
  // New seeds, so that neither link reuses the keys before it.
  const short = await follow(page, `${scene}&seed=1${turns[0]}`);
  const long = await follow(page, `${scene}&seed=2${turns.join("")}`);
  return [
    { work: "A link of 1,000 actions against one of 2, at 1,000,000 keys", value: long / short, unit: "×" },
  ];
}

/** @type {Case} */
export async function tenMillion(page) {
  const scene = "#/play?servers=100&vnodes=150&do=add";
  await open(page, "");
  const million = await follow(page, `${scene}&keys=1000000`);
  let time = 0;
  const longest = await longestTask(page, async () => {
    time = await follow(page, `${scene}&keys=10000000`);
  });
  return [
    { work: "10,000,000 keys on a ring: link", value: time, unit: "ms" },
    { work: "The same, against 1,000,000 keys", value: time / million, unit: "×", under: 12 },
    { work: "Its longest task", value: longest, unit: "ms", under: 50 },
    { work: "Its page memory", value: await memory(page), unit: "MB", under: 500 },
  ];
}
