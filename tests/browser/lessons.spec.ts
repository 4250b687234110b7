// The lessons, as a reader meets them.

import { readdirSync, readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import {
  address,
  button,
  enter,
  expect,
  expectStats,
  field,
  figure,
  open,
  press,
  settled,
  test,
} from "./support";
import { drag, pointOf } from "./support/stage";

const folder = `${import.meta.dirname}/../../content/lessons`;
const lessons = readdirSync(folder).map((file) => readFileSync(`${folder}/${file}`, "utf8"));
const script = (page: Page) => page.getByRole("region", { name: "Lesson" });
const figures = (page: Page) =>
  page.locator("main data").evaluateAll((all) => all.map((one) => one.outerHTML).join());

for (const text of lessons) {
  const id = text.match(/^id: (.*)$/m)?.[1];
  test(`${id} plays to its end with PageDown alone`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ reducedMotion: "reduce" });
    await open(page, `#/lesson/${id}`);
    const advance = async () => {
      await page.keyboard.press("PageDown");
      await settled(page);
    };
    let earlier = "";
    for (const [, title] of text.matchAll(/^## (.*)$/gm)) {
      await expect(script(page).getByRole("heading")).toHaveText(title);
      if (await button(page, "Reveal").count()) {
        const asked = await figures(page);
        await advance();
        expect(await figures(page), `“${title}” changes its figures`).not.toBe(asked);
      }
      expect(await figures(page), `“${title}” has figures of its own`).not.toBe(earlier);
      earlier = await figures(page);
      await expect(script(page)).not.toContainText(/[{…]/);
      await expect(page.getByRole("alert")).toHaveCount(0);
      await advance();
    }
    for (const _card of text.match(/^cards: (.*)$/m)?.[1].split(",") ?? []) {
      await expect(button(page, "Show answer")).toBeVisible();
      await advance();
      await expect(page.locator(".answer")).toBeVisible();
      await advance();
    }
    await expect(page.getByRole("link", { name: "All lessons" })).toBeVisible();
  });
}

test("a guess is asked for with its figure hidden, and then marked", async ({ page }) => {
  await open(page, "#/lesson/mod-to-ring?step=6");
  await expect(figure(page, "moved-share")).toHaveCount(0);
  await enter(page, "Your guess", "lots");
  await expect(page.getByRole("alert")).toContainText("“lots” is not a share");
  await enter(page, "Your guess", "1/5");
  await expect(script(page)).toContainText("Close enough");
  const shown = await figure(page.locator("[data-strategy='ring:150']"), "moved-share").first().innerText();
  await expect(script(page).locator("strong").first()).toContainText(shown);
});

test("the stage can be played with, and one button returns to the script", async ({ page }) => {
  await open(page, "#/play?servers=7");
  await page.getByRole("link", { name: "Lessons" }).click();
  await page.getByRole("link", { name: /From mod N to the ring/ }).click();
  await field(page, "Go to a step").selectOption("3. A fifth server");
  await press(page, "Reveal", "Add server", "Add server");
  await expect(figure(page, "server-keys")).toHaveCount(7);
  await page.keyboard.press("Control+z");
  await expect(figure(page, "server-keys")).toHaveCount(6);
  expect(await address(page)).toEqual({ step: "3", answer: "1", do: [] });
  await press(page, "Back to the script");
  await expect(figure(page, "server-keys")).toHaveCount(5);
  await page.getByRole("link", { name: "Playground" }).click();
  await expect(figure(page, "server-keys")).toHaveCount(7);
});

test("grading a lesson's card saves it and moves on", async ({ page }) => {
  await open(page, "#/lesson/mod-to-ring?step=7");
  await press(page, "Show answer", /^Good/);
  await expect(script(page)).toContainText("Question 2 of 3");
  await page.getByRole("link", { name: /^Deck/ }).click();
  await expectStats(page, { reviews: 1 });
});

test("a faulty link says what is wrong, over a page that works", async ({ page }) => {
  await open(page, "#/lesson/mod-to-ring?step=99");
  await expect(page.getByRole("alert")).toContainText("step: ");
  await expect(script(page)).toContainText("Take the remainder");
  await open(page, "#/lesson/<b>");
  await expect(page.getByRole("alert")).toContainText("There is no lesson called");
  await expect(page.getByRole("link", { name: /minutes/ })).toHaveCount(lessons.length);
});

test("only a first visit offers the first lesson", async ({ page }) => {
  const offer = page.getByRole("link", { name: "Take the first lesson" });
  await open(page);
  await expect(button(page, "Add server")).toBeEnabled();
  await offer.click();
  await expect(script(page)).toContainText(lessons[0].match(/^title: (.*)$/m)?.[1] ?? "a title");
  await open(page);
  await expect(offer).toHaveCount(0);
});

for (const display of ["", "&present=1"]) {
  test(`whiteboard points are dragged and nudged, and stay in the link${display}`, async ({ page }) => {
    await page.setViewportSize({ width: 1920, height: 1080 });
    await open(page, `#/lab/whiteboard?keys=x:10,y:30,z:60${display}`);
    await enter(page, "Server points at the start", "A:25,B:75");
    const [a, b] = [await pointOf(field(page, "Point of A")), await pointOf(field(page, "Point of B"))];
    await drag(page, a, { x: (a.x + b.x) / 2, y: a.y + (a.x - b.x) / 2 });
    await expectStats(page, { moved: 1 });
    await field(page, "Point of A").press("ArrowRight");
    await expect
      .poll(() => address(page))
      .toMatchObject({ servers: "A:25,B:75", do: ["move A 50", "move A 51"] });
  });
}
