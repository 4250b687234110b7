// Runs the cases in areas/ and prints each area's medians as a Markdown table.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { chromiumPath } from "../scripts/chromium.js";
import { tables } from "./tables.js";

const manual = new URL("../docs/speed.md", import.meta.url);
const areas = readdirSync(new URL("areas", import.meta.url)).map((file) => file.replace(/\.js$/, ""));
const { values: options, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "5" }, write: { type: "boolean" } },
  allowPositionals: true,
});
const rounds = Number(options.rounds);

/** @param {string} problem @returns {never} */
function refuse(problem) {
  console.error(`${problem}\nUsage: scripts/bench [--rounds N] [--write] [AREA | AREA:CASE]...`);
  process.exit(2);
}

/** An area's cases are the functions that its file exports. @param {string} choice */
async function casesOf(choice) {
  const [area, only] = choice.split(":");
  if (!areas.includes(area)) refuse(`The areas are ${areas.join(", ")}.`);
  /** @type {Record<string, import("./probes.js").Case>} */
  const cases = await import(`./areas/${area}.js`);
  if (only && !cases[only]) refuse(`The cases of ${area} are ${Object.keys(cases).join(", ")}.`);
  if (only && options.write) refuse("--write takes whole areas.");
  return { area, cases: only ? [cases[only]] : Object.values(cases) };
}

/** Cases take turns, each in a fresh page, so that a busy spell spoils one round rather than one case.
 * @param {import("./probes.js").Case[]} cases */
async function measured(cases) {
  const readings = [];
  for (let round = 1; round <= rounds; round++) {
    console.error(`Round ${round} of ${rounds}`);
    for (const measure of cases) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en-GB" });
      page.setDefaultTimeout(120_000);
      readings.push(...(await measure(page)));
      await page.close();
    }
  }
  const machine = `${cpus().length} cores (${cpus()[0].model}), load average ${loadavg()[1].toFixed(1)}`;
  const method = `${rounds} round${rounds > 1 ? "s" : ""} in Chromium ${browser.version().split(".")[0]}`;
  return `${tables(readings)}\n\n${method} on ${machine}.`;
}

/** Replaces an area's table in the manual, or adds it at the end. @param {string} area @param {string} table */
function write(area, table) {
  const [start, end] = [`<!-- bench:${area} -->`, "<!-- /bench -->"];
  const [before, rest] = readFileSync(manual, "utf8").split(start);
  const after = rest ? rest.slice(rest.indexOf(end) + end.length) : "\n";
  writeFileSync(manual, `${before}${start}\n${table}\n${end}${after}`);
}

if (!Number.isInteger(rounds) || rounds < 1) refuse("--rounds takes a whole number from 1.");
const chosen = await Promise.all((positionals.length ? positionals : areas).map(casesOf));
const browser = await chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu"] });
for (const { area, cases } of chosen) {
  const results = await measured(cases);
  console.log(`\n### ${area}\n\n${results}`);
  if (options.write) write(area, results);
}
await browser.close();
