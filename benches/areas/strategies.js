// Every strategy and the comparison, by link and by click, from the smallest scene to the largest.

import { button, click, follow, memory, open, watched } from "../probes.js";

const SIZES = [
  { name: "100 keys, 2 servers", settings: "keys=100&servers=2" },
  { name: "100,000, 12", settings: "keys=100000&servers=12" },
  { name: "1,000,000, 100", settings: "keys=1000000&servers=100" },
  { name: "10,000,000, 999", settings: "keys=10000000&servers=999" },
];

/** @param {string} work @param {string} route @returns {import("../probes.js").Case} */
const atEachSize = (work, route) => async (page) => {
  await open(page, "");
  const readings = [];
  /** @type {number[]} */
  const tasks = [];
  let megabytes = 0;
  // The largest goes first, because a page never gives back the memory of earlier scenes.
  for (const { name, settings } of SIZES.toReversed()) {
    const link = await watched(page, tasks, () => follow(page, `${route}&${settings}`));
    const add = await watched(page, tasks, () => click(button(page, "Add server")));
    megabytes ||= await memory(page);
    readings.unshift(
      { work, column: `${name}: link`, value: link, unit: "ms" },
      { work, column: `${name}: add`, value: add, unit: "ms" },
    );
  }
  return [
    ...readings,
    { work, column: "Longest task", value: Math.max(...tasks), unit: "ms", under: 50 },
    { work, column: "Memory at the largest", value: megabytes, unit: "MB", under: 500 },
  ];
};

/** @param {string} settings */
const strategy = (settings) => atEachSize(`\`${settings}\``, `#/play?strategy=${settings}`);

export const modulo = strategy("mod");
export const ring = strategy("ring&vnodes=150");
export const range = strategy("range");
export const buckets = strategy("buckets");
export const directory = strategy("directory&workload=tenants");
export const jump = strategy("jump");
export const rendezvous = strategy("rendezvous");
export const maglev = strategy("maglev&buckets=65521");
export const bounded = strategy("bounded&vnodes=150");
export const redis = strategy("redis");
export const kafka = strategy("kafka");
export const cassandra = strategy("cassandra");
export const ketama = strategy("ketama");
export const postgres = strategy("postgres");
export const citus = strategy("citus&buckets=1024");
export const vitess = strategy("vitess");
export const comparison = atEachSize("Comparing four", "#/compare?strategies=mod,ring,range,buckets");
