// "Add server" under every strategy, at 1,000,000 keys and 100 servers.

import { button, click, follow, open, still } from "../probes.js";

/** @param {string[]} strategies @returns {import("../probes.js").Case} */
const addServer = (strategies) => async (page) => {
  await open(page, "#/play");
  const readings = [];
  for (const strategy of strategies) {
    await follow(page, `#/play?strategy=${strategy}&servers=100&keys=1000000`);
    for (let turn = 0; turn < 3; turn++) {
      const value = await click(button(page, "Add server"));
      readings.push({ work: `Add server: \`${strategy}\``, value, unit: "ms", under: 50 });
      await still(page);
    }
  }
  return readings;
};

export const basics = addServer(["mod", "range", "buckets", "directory"]);
export const algorithms = addServer(["jump", "rendezvous", "maglev&buckets=65521", "bounded&vnodes=150"]);
export const systems = addServer([
  "redis",
  "kafka",
  "cassandra",
  "ketama",
  "postgres",
  "citus&buckets=1024",
  "vitess",
]);
