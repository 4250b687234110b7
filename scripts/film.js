// Films the built app for the README: `node scripts/film.js`. Needs ImageMagick.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { chromium } from "@playwright/test";
import { button, open, still } from "../benches/probes.js";
import { chromiumPath } from "./chromium.js";

const FOLDER = "target/film";
const FRAMES = 14;
/** In hundredths of a second. */
const DELAYS = { before: 110, moving: 9, after: 280 };

const browser = await chromium.launch({ executablePath: chromiumPath });
mkdirSync(FOLDER, { recursive: true });
/** @type {string[]} */
const frames = [];

for (const strategy of ["mod", "ring&vnodes=12"]) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en-GB" });
  const shoot = async (/** @type {number} */ delay) => {
    const path = `${FOLDER}/${frames.length}.png`;
    await page.mouse.move(0, 0);
    await page.screenshot({ path });
    frames.push("-delay", String(delay), path);
  };
  await open(page, `#/play?strategy=${strategy}&servers=4&keys=4000`);
  await shoot(DELAYS.before);
  await button(page, "Add server").click();
  await page.getByLabel("Timeline").waitFor();
  await still(page);
  for (let frame = 1; frame <= FRAMES; frame++) {
    await page.getByLabel("Timeline").fill(String(Math.round((100 * frame) / FRAMES) / 100));
    await shoot(frame < FRAMES ? DELAYS.moving : DELAYS.after);
  }
}

await browser.close();
execFileSync("convert", [...frames, "+dither", "+remap", "-layers", "optimize", "docs/playground.gif"]);
