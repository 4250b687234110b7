// A teacher at a projector, with a clicker.

import type { Page } from "@playwright/test";
import { address, button, expect, expectStats, field, figure, open, press, settled, test } from "./support";

async function keys(page: Page, ...names: string[]) {
  for (const name of names) {
    await page.keyboard.press(name);
    await settled(page);
  }
}

/** The smallest text on the screen, in pixels as drawn, and any text that is cut off. */
function survey(page: Page) {
  return page.evaluate(() => {
    const app = document.getElementById("app") as HTMLElement;
    const zoom = app.getBoundingClientRect().width / app.offsetWidth;
    const walker = document.createTreeWalker(app, NodeFilter.SHOW_TEXT);
    const found = { smallest: Infinity, cut: [] as string[] };
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const parent = node.parentElement as Element;
      const isDrawn = parent.checkVisibility({ visibilityProperty: true, opacityProperty: true });
      if (!node.textContent?.trim() || !isDrawn || parent.closest(".hidden")) continue;
      const { right, bottom } = parent.getBoundingClientRect();
      found.smallest = Math.min(found.smallest, Number.parseFloat(getComputedStyle(parent).fontSize) * zoom);
      if (right > innerWidth + 1 || bottom > innerHeight + 1) found.cut.push(node.textContent);
    }
    return found;
  });
}

for (const [width, height, least] of [
  [1920, 1080, 24],
  [1024, 768, 14],
]) {
  test(`the lecture and the pages fit ${width} × ${height}, in text of ${least} px`, async ({ page }) => {
    test.setTimeout(240_000);
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ reducedMotion: "reduce" });
    const check = async () => {
      const { smallest, cut } = await survey(page);
      expect(smallest, page.url()).toBeGreaterThanOrEqual(least);
      expect(cut, page.url()).toEqual([]);
    };
    for (const route of [
      "play?do=add&",
      "compare?do=add&",
      "lab/fanout?",
      "card/mod-growth?",
      "lesson/lecture?",
    ]) {
      await open(page, `#/${route}present=1`);
      await expect(page.getByRole("navigation", { name: "Pages" })).toBeHidden();
      await check();
    }
    while (await button(page, /^(Next|Reveal)$/).isEnabled()) {
      await keys(page, "PageDown");
      await check();
    }
  });
}

test("a clicker moves one step a press just after a slider, and a reload keeps the step", async ({
  page,
}) => {
  await open(page, "#/lesson/virtual-nodes?step=3&present=1");
  await keys(page, "c");
  const slider = field(page, "Virtual nodes");
  await slider.focus();
  await keys(page, "PageDown");
  await expect(slider).toHaveAttribute("aria-valuetext", "150");
  await keys(page, "PageUp");
  await expect(slider).toHaveAttribute("aria-valuetext", "1");
  // A button that is held down repeats.
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("PageDown");
  await page.keyboard.up("PageDown");
  await keys(page, ".");
  await expect(button(page, "Show the screen again")).toBeInViewport({ ratio: 0.95 });
  await keys(page, "PageDown");
  await expect(button(page, "Show the screen again")).toHaveCount(0);
  await page.reload();
  expect(await address(page)).toMatchObject({ step: "3", answer: "1", present: "1" });
  await expect(slider).toHaveAttribute("aria-valuetext", "150");
});

test("outside a lesson the clicker poses and plays a link's actions, and sliders stay", async ({ page }) => {
  await open(page, "#/play?strategy=buckets&servers=4&do=add&do=add&at=0&present=1");
  await keys(page, "c");
  await page.getByRole("slider", { name: "Buckets" }).focus();
  await keys(page, "PageDown");
  await expect(page.getByText("Next: add E")).toBeVisible();
  await expect(page.locator("main data")).toHaveCount(0);
  await keys(page, "PageDown");
  await expectStats(page, { "buckets-moved": 204 });
  await keys(page, "PageDown", "PageDown");
  await expectStats(page, { "buckets-moved": 170 });
  await keys(page, "PageUp");
  await expect(page.getByText("Next: add F")).toBeVisible();
  await keys(page, "PageUp");
  await expectStats(page, { "buckets-moved": 204 });
  expect(await address(page)).toMatchObject({ buckets: "1024", at: "1" });
});

test("a lab's result stays hidden until the second press", async ({ page }) => {
  await open(page, "#/lab/fanout?present=1");
  await keys(page, "PageDown");
  await expect(figure(page, "slow-share")).toHaveCount(0);
  await keys(page, "PageDown");
  await expect(figure(page, "slow-share").first()).toBeVisible();
});

test("letters add, remove, heat and undo, but only while presenting", async ({ page }) => {
  await open(page, "#/play");
  await keys(page, "a");
  await press(page, "Present");
  await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
  await keys(page, "a", "a", "r", "h", "a", "u");
  expect((await address(page)).do).toEqual(["add", "add", "remove E", "hot user:10 60"]);
  await keys(page, "?");
  await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("Blank the screen");
  await keys(page, "Escape", "q");
  expect(await address(page)).not.toHaveProperty("present");
  await expect(page.getByRole("navigation", { name: "Pages" })).toBeVisible();
});

test("the notes follow the lesson, drive it, and find it again after a reload", async ({ page, context }) => {
  await open(page, "#/lesson/mod-to-ring?step=3&present=1");
  const [notes] = await Promise.all([context.waitForEvent("page"), page.keyboard.press("n")]);
  await expect(notes.getByRole("region", { name: "This step" })).toContainText("show of hands");
  await expect(notes.getByRole("region", { name: "Next step" })).toContainText("Walk clockwise");
  await expect(page.getByText("show of hands")).toHaveCount(0);
  await keys(page, "PageDown", "PageDown");
  await expect(notes.getByRole("heading", { level: 1 })).toHaveText("4. Walk clockwise");
  await page.reload();
  await settled(page);
  await notes.keyboard.press("PageDown");
  await expect(page.getByRole("heading", { name: "A new point" })).toBeVisible();
  await expect(notes.getByRole("heading", { level: 1 })).toHaveText("5. A new point");
});
