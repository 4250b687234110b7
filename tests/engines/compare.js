// Takes Firefox and WebKit through the same pages as Chromium, from `file://`, and expects the very same figures.

import { deepStrictEqual, ok } from "node:assert";
import { mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { chromiumPath } from "../../scripts/chromium.js";
import stored from "../model/stored-links.json" with { type: "json" };
import { DRIVERS, withBrowser } from "./webdriver.js";

const app = pathToFileURL(process.env.SHARDLAB_HTML ?? "dist/index.html").href;
const PICTURES = {
  play: "#/play?servers=4&vnodes=12&keys=4000&do=add&at=end",
  compare: "#/compare?do=add&at=end",
  lab: "#/lab/cutover?at=end",
  deck: "#/deck",
};

/** Runs in the page. Follows a link or clicks a button, and then reads the page. @param {string} step */
async function take(step) {
  const rest = () => new Promise((done) => setTimeout(done, 50));
  const settle = async () => {
    do await rest();
    while (!document.querySelector("main[aria-busy=false], .start-up [role=alert]"));
  };
  await settle();
  if (!step.startsWith("#")) {
    [...document.querySelectorAll("button")].filter((it) => it.textContent?.startsWith(step))[0].click();
  } else if (step !== location.hash) {
    location.assign(step);
    await new Promise((done) => addEventListener("hashchange", done, { once: true }));
  }
  await settle();
  const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
  const describe = (/** @type {Element} */ one) =>
    ["data-stat", "data-server", "value"].map((name) => one.getAttribute(name)).join(" ");
  return {
    figures: [...new Set(all("main data[data-stat]").map(describe))].sort(),
    alerts: all("[role=alert]").map((one) => one.textContent),
    labs: all('main li a[href^="#/lab/"]').map((one) => `${one.getAttribute("href")}?at=end`),
  };
}

/** @param {(address: string) => Promise<unknown>} load @param {(step: string) => ReturnType<typeof take>} step */
async function tour(load, step) {
  await load(app);
  const { labs } = await step("#/labs");
  const { alerts } = await step("#/play?strategy=?");
  const strategies = alerts[0]?.match(/one of (.*)\./)?.[1].split(", ") ?? [];
  ok(labs.length > 0 && strategies.length > 0, "the app lists its labs and strategies");
  const steps = [
    ...strategies.map((it) => `#/play?strategy=${it}&servers=5&keys=20000&skew=1.1&do=add&do=remove+B`),
    ...stored.links.map((link) => link.typed),
    ...labs,
    ...[PICTURES.play, "Add server", PICTURES.compare, "#/lesson/lecture?step=4&answer=1"],
    ...["#/card/ring-rule", "Show answer", "Good"],
  ];
  const seen = new Map();
  for (const one of steps) seen.set(one, await step(one));
  await load("about:blank");
  await load(app);
  seen.set("the deck, reopened", await step("#/deck"));
  ok(seen.get("the deck, reopened").figures.includes("reviews  1"), "the grade was saved");
  return seen;
}

const browser = await chromium.launch({ executablePath: chromiumPath });
const page = await browser.newPage();
const expected = await tour(
  (address) => page.goto(address),
  (step) => page.evaluate(take, step),
).finally(() => browser.close());
const figures = [...expected.values()].flatMap((seen) => seen.figures).length;

mkdirSync("test-results", { recursive: true });
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(DRIVERS)) {
  await withBrowser(name, async (send) => {
    const step = (/** @type {string} */ step) =>
      send("/execute/sync", { script: `return (${take})(arguments[0])`, args: [step] });
    await send("/window/rect", { width: 1280, height: 810 });
    const seen = await tour((url) => send("/url", { url }), step);
    for (const [picture, route] of Object.entries(PICTURES)) {
      await step(route);
      // Stages are drawn a few frames after their figures.
      await sleep(1000);
      writeFileSync(`test-results/${name}-${picture}.png`, await send("/screenshot"), "base64");
    }
    for (const [at, one] of expected) deepStrictEqual({ name, at, ...seen.get(at) }, { name, at, ...one });
    console.log(`${name}: the same ${figures} figures as Chromium, at ${seen.size} steps.`);
  });
}
