// The header, at every width.

import { button, expect, open, press, settled, test } from "./support";

for (const width of [761, 1021, 1280]) {
  test(`at ${width} px every tab and button is in the bar`, async ({ page }) => {
    await page.setViewportSize({ width, height: 720 });
    await open(page);
    await expect(page.locator(".top .due")).toBeVisible();
    const parts = page.locator(".top :is(a, button, summary)").filter({ visible: true });
    expect(await parts.count()).toBe((await page.locator(".top a").count()) + 3);
    for (const part of await parts.all()) await expect(part).toBeInViewport({ ratio: 1 });
  });
}

test.describe("at 360 px", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test("everything is within two taps, and large enough for a finger", async ({ page }) => {
    await open(page);
    for (const tab of await page.locator(".top a").all()) {
      await button(page, /^Pages/).tap();
      for (const part of await page.locator(".top :is(a, button, summary)").all()) {
        const { x, width, height } = await part.boundingBox();
        expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
        expect(x + width).toBeLessThanOrEqual(360);
      }
      await tab.tap();
      await expect(tab).toHaveAttribute("aria-current", "page");
      await expect(tab).toBeHidden();
      await settled(page);
    }
    await press(page, "Switch to the dark theme", "Present", "Stop presenting");
    await expect(button(page, "Switch to the light theme")).toBeVisible();
  });

  test("the keyboard opens the list of pages, and leaves it", async ({ page }) => {
    await open(page);
    await button(page, "Pages: Playground").press("Enter");
    await page.keyboard.press("Tab");
    await expect(page.getByRole("link", { name: "Playground" })).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(button(page, "Pages: Playground")).toBeFocused();
  });
});
