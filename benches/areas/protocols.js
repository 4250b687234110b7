// The protocol labs' targets: searching, and scrubbing a watched run.

import { execFileSync } from "node:child_process";
import { button, click, follow, frameRate, longestTask, open, SMOOTH } from "../probes.js";

/** @typedef {import("../probes.js").Case} Case */

/** Each lab's fixes. With them on, a search has to reach every state. */
const FIXES = {
  cutover: "fence=1&reject=1",
  "dual-write": "rule=tombstones",
  "unique-email": "method=claim",
  saga: "compensate=1",
  index: "mode=local",
  failover: "ack=semi&promote=freshest",
};

/** @type {Case} */
export async function defaultSearches(page) {
  await open(page, "#/labs");
  let slowest = 0;
  for (const [lab, fixes] of Object.entries(FIXES)) {
    for (const settings of ["", fixes]) {
      await follow(page, `#/lab/${lab}?at=end&${settings}`);
      slowest = Math.max(slowest, await click(button(page, "Find the bug")));
    }
  }
  const work = "The slowest default search, of six labs with and without their fixes";
  return [{ work, value: slowest, unit: "ms", under: 1000 }];
}

/** @type {Case} */
export async function largeSearch(page) {
  await open(page, "#/lab/cutover?way=search&at=end");
  let millis = 0;
  const longest = await longestTask(page, async () => {
    const start = performance.now();
    await follow(page, `#/lab/cutover?way=search&clients=6&${FIXES.cutover}`);
    await page.getByText("stopped at its cap").waitFor();
    millis = performance.now() - start;
  });
  return [
    { work: "A search to its cap of 1,000,000 states", value: millis, unit: "ms" },
    { work: "Longest task in that search", value: longest, unit: "ms", under: 50 },
  ];
}

/** @type {Case} */
export async function scrubbing(page) {
  await open(page, "#/labs");
  await page.evaluate(() => {
    /** Drags the timeline back and forth, to a new place on every frame. @param {number} time */
    const drag = (time) => {
      const scrubber = document.querySelector("main[aria-busy=false] .scrubber");
      if (scrubber instanceof HTMLInputElement) {
        scrubber.valueAsNumber = -Math.abs(((time / 500) % 2) - 1);
        scrubber.dispatchEvent(new Event("input", { bubbles: true }));
      }
      requestAnimationFrame(drag);
    };
    drag(0);
  });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busySeconds = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return Number(metrics.find(({ name }) => name === "TaskDuration")?.value);
  };
  let [slowest, dearest] = [Infinity, 0];
  for (const lab of Object.keys(FIXES)) {
    await follow(page, `#/lab/${lab}?at=end`);
    const [before, rate] = [await busySeconds(), await frameRate(page, 2000)];
    slowest = Math.min(slowest, rate);
    dearest = Math.max(dearest, (((await busySeconds()) - before) * 1000) / (2 * rate));
  }
  return [
    { work: "Scrubbing the slowest of the six labs", value: slowest, ...SMOOTH },
    { work: "Main thread's processor time for one such frame", value: dearest, unit: "ms", under: 16 },
  ];
}

/** Runs outside the browser. @type {Case} */
export async function besideStateright() {
  const printed = execFileSync("cargo", ["bench", "--quiet", "--locked", "--bench", "search"], {
    encoding: "utf8",
  });
  return printed
    .trim()
    .split("\n")
    .flatMap((line) => {
      const [link, ...numbers] = line.split(" ");
      const [states, ours, theirs] = numbers.map(Number);
      const [lab, unit] = [`\`${link.split("?")[0]}\``, "states a second"];
      return [
        { work: `Native search of ${lab}, ${states.toLocaleString("en-GB")} states`, value: ours, unit },
        { work: `\`stateright\` on ${lab}, one thread`, value: theirs, unit },
        { work: `Ours over \`stateright\`'s on ${lab}`, value: ours / theirs, unit: "×", atLeast: 2 },
      ];
    });
}
