// If the app stops, the page says so and loses nothing. These tests break the browser, as no link can cause a panic.

import { address, button, expect, expectStats, motionEnded, open, press, settled, test } from "./support";
import { expectFigure, review } from "./support/deck";
import { watchMemory } from "./support/survey";

const SCENE = "#/play?strategy=ring&servers=4&vnodes=12&keys=4000";

/** The app expects a search for elements to work, so drawing its next scene ends in a real panic. */
function breakSearches() {
  Element.prototype.querySelectorAll = () => {
    throw Error("broken");
  };
}

async function expectStopped(page) {
  await expect(page.getByRole("alert")).toContainText("Shardlab has stopped.");
  await expect(page.locator("main")).toHaveCount(0);
}

async function reload(page, watch) {
  const loaded = page.waitForEvent("load");
  await button(page, "Reload the last good scene").click();
  await loaded;
  await settled(page);
  return watch.problems.splice(0).join();
}

test("a panic at a click offers the scene before it, and progress is kept", async ({ page, watch }) => {
  await review(page, "ring-rule");
  await open(page, SCENE);
  await press(page, "Add server");
  await motionEnded(page);
  await page.evaluate(breakSearches);
  await button(page, "Remove B").click();
  await expectStopped(page);
  expect(await reload(page, watch)).toContain("a valid selector");
  expect((await address(page)).do).toEqual(["add"]);
  await expectStats(page, { moved: 805 });
  await open(page, "#/deck");
  await expectFigure(page, "reviews", 1);
});

test("running out of memory on a link offers the scene before that link", async ({ page, watch }) => {
  await watchMemory(page);
  await open(page, `${SCENE}&do=add`);
  await page.evaluate(() => {
    wasmExports.memory.grow(65_536 - wasmExports.memory.buffer.byteLength / 65_536);
    location.hash = "#/play?keys=10000000";
  });
  await expectStopped(page);
  await reload(page, watch);
  await expectStats(page, { keys: 4000, moved: 805 });
});

test("a stopped app takes no more grades from the keyboard", async ({ page, watch }) => {
  await open(page, "#/card/ring-rule");
  await press(page, "Show answer");
  await page.evaluate(() => reportError(new WebAssembly.RuntimeError("unreachable")));
  await expectStopped(page);
  await page.keyboard.press("3");
  await reload(page, watch);
  await open(page, "#/deck");
  await expectFigure(page, "reviews", 0);
});

test("a first link that stops the app leads back to the default scene", async ({ page, watch }) => {
  await page.addInitScript(`if (location.hash.includes("4000")) (${breakSearches})()`);
  await open(page, "#/labs");
  await page.evaluate((scene) => history.replaceState(null, "", scene), SCENE);
  await page.reload();
  await expectStopped(page);
  await reload(page, watch);
  await expectStats(page, { keys: 30 });
});

test("an error in someone else's script leaves the app running", async ({ page, watch }) => {
  await open(page, SCENE);
  await page.evaluate(() => reportError(new TypeError("An extension failed")));
  await press(page, "Add server");
  await expectStats(page, { moved: 805 });
  expect(watch.problems.splice(0)).toEqual(["Page error: An extension failed"]);
});
