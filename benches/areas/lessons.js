// How soon a lesson's step appears.

import { readdirSync, readFileSync } from "node:fs";
import { button, open, timeToPaint } from "../probes.js";

const folder = new URL("../../content/lessons/", import.meta.url);
/** Far less than anyone takes to read a step, and enough for the next to be worked out behind it. */
const READING_MILLIS = 700;

/** Presses PageDown through every lesson. The lecture only repeats their steps.
 * @type {import("../probes.js").Case} */
export async function everyStep(page) {
  const ids = readdirSync(folder).map(
    (file) => readFileSync(new URL(file, folder), "utf8").match(/^id: (.*)$/m)?.[1],
  );
  const times = [];
  await open(page, "#/lessons?present=1");
  for (const id of ids.filter((id) => id !== "lecture")) {
    await page.evaluate((id) => location.assign(`#/lesson/${id}`), id);
    await page.waitForTimeout(READING_MILLIS);
    while (await button(page, "Next").or(button(page, "Reveal")).isEnabled()) {
      times.push(await timeToPaint(page, "keydown", () => page.keyboard.press("PageDown")));
      await page.waitForTimeout(READING_MILLIS);
    }
  }
  times.sort((a, b) => a - b);
  return [
    {
      work: "PageDown in a lesson, the median press",
      value: times[times.length >> 1],
      unit: "ms",
      under: 100,
    },
    { work: "The slowest press of all the lessons", value: Math.max(...times), unit: "ms", under: 100 },
  ];
}
