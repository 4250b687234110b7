// Every lab in the gallery, at its defaults and at ten times its size.

import { button, click, follow, frameRate, longestTask, open, SMOOTH, timeToPaint } from "../probes.js";

/** @typedef {import("../probes.js").Page} Page */

/** Work that a lab's defaults leave out. */
const ALSO = ["#/lab/ids?task=route"];

/** Times a new seed, the one control that every simulation has, and that reruns it at the same size.
 * @param {Page} page */
async function reseed(page) {
  const box = page.locator("[data-setting=seed] input");
  if (!(await box.isVisible())) await page.getByText("More settings").press("Enter");
  await box.fill(String(Number(await box.inputValue()) + 1));
  return timeToPaint(page, "change", () => box.press("Enter"));
}

/** Frames a second from two thirds of the way through, when pictures are full. @param {Page} page */
async function playing(page) {
  await page.getByLabel("Timeline").fill("-0.33");
  await click(button(page, "Play"));
  return frameRate(page);
}

/** Multiplies each whole-number setting by ten in turn, and gives the slowest link that the lab accepts.
 * @param {Page} page @param {string} link */
async function tenfold(page, link) {
  const [route, query] = link.split("?");
  let slowest = { link: "", millis: 0 };
  for (const [name, value] of new URLSearchParams(query)) {
    if (name === "seed" || !/^\d+$/.test(value) || Number(value) < 2) continue;
    const settings = new URLSearchParams(query);
    settings.set(name, `${value}0`);
    const link = `${route}?${settings}&at=end`;
    const millis = await follow(page, link);
    if (millis > slowest.millis && !(await page.getByRole("alert").count())) slowest = { link, millis };
  }
  return slowest.link;
}

/** @type {import("../probes.js").Case} */
export async function everyLab(page) {
  await open(page, "#/labs");
  const gallery = page.locator(".gallery a");
  const routes = await gallery.evaluateAll((all) => all.map((link) => String(link.getAttribute("href"))));
  const readings = [];
  for (const route of [...routes, ...ALSO]) {
    const work = `\`${route.replace("#/lab/", "")}\``;
    await follow(page, route);
    // The whiteboard leaves nothing to chance.
    if (!(await page.locator("[data-setting=seed]").count())) continue;
    for (let turn = 0; turn < 3; turn++) {
      readings.push({ work, column: "A control", value: await reseed(page), unit: "ms", under: 50 });
    }
    if (await page.getByLabel("Timeline").count()) {
      readings.push({ work, column: "Playing", value: await playing(page), ...SMOOTH });
    }
    const big = await tenfold(page, new URL(page.url()).hash);
    if (!big) continue;
    await follow(page, "#/labs");
    await follow(page, big);
    const [millis, longest] = [await reseed(page), await longestTask(page, () => reseed(page))];
    readings.push(
      { work, column: "At ten times the size", value: millis, unit: "ms", under: 500 },
      { work, column: "Longest task there", value: longest, unit: "ms", under: 50 },
    );
  }
  return readings;
}
