// Finding one's way on a phone, where pages are taller than the screen.

import { button, expect, headline, open, press, test } from "./support";

test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

test("a lab opens at its top, and leads to its controls", async ({ page }) => {
  await open(page, "#/labs");
  await page.getByRole("link", { name: "Promote a replica" }).tap();
  await expect(headline(page)).toBeInViewport();
  const title = page.getByRole("heading", { name: "Promote a replica" });
  await expect(title).not.toBeInViewport();
  await button(page, /Controls/).tap();
  await expect(title).toBeInViewport();
});

test("a challenge's next question comes into view", async ({ page }) => {
  await open(page, "#/challenge/4?cause=date-range&fix=more");
  await page.getByRole("link", { name: "Open in the lab" }).scrollIntoViewIfNeeded();
  await press(page, "Next");
  await expect(page.getByRole("heading", { name: "Put out the fire" })).toBeInViewport();
});

test("Build's stage numbers its buckets, and has a lane for the newcomer", async ({ page }) => {
  await open(page, "#/challenge/3");
  await expect(page.locator(".stage .badge")).toHaveText(["A", "B", "C", "D", "E"]);
  await expect(page.locator(".stage .numeral")).toHaveText(Array.from({ length: 22 }, (_, at) => `${at}`));
});
