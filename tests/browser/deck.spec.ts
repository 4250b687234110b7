// Cards beside the stage and on their own pages, and the ways to study them.

import { readdirSync, readFileSync } from "node:fs";
import { button, editAddress, expect, open, settled, stat, test } from "./support";
import { answer, due, expectFigure, gradeButton, link, question, review, setTime } from "./support/deck";

const cards = readdirSync("content/cards").map((file) => {
  const text = readFileSync(`content/cards/${file}`, "utf8");
  const field = (name) => text.match(new RegExp(`^${name}: (.*)`, "m"))?.[1];
  return { id: field("id"), topic: field("topic"), kind: field("kind") };
});
const panel = (page) => page.getByRole("complementary", { name: "Cards for this scene" });
const pagesOf = (pdf) => pdf.toString("latin1").match(/\/Type \/Page\b/g).length;
const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

test.describe("beside the stage", () => {
  test("the card follows the scene until the reader turns to it", async ({ page }) => {
    await open(page, "#/play?strategy=ring");
    await button(page, "Mod N").click();
    await expect(question(page)).toContainText(/mod/i);
    await button(page, "Show answer").click();
    const held = await question(page).innerText();
    await button(page, "Buckets").click();
    await button(page, "Add server").click();
    await expect(page.locator("h1")).toContainText("Adding D");
    await expect(question(page)).toHaveText(held);
    await button(page, "Next card").click();
    await expect(question(page)).toContainText(/bucket/i);
  });

  test("Show me keeps both the card and the reader's scene", async ({ page }) => {
    await open(page, "#/play?strategy=ring&servers=7&keys=77&do=add");
    const held = await question(page).innerText();
    await link(page, "Show me").click();
    await expect.poll(() => stat(page, "keys")).not.toBe(77);
    await button(page, "Show answer").click();
    await expect(question(page)).toHaveText(held);
    await expect(panel(page)).toContainText(`${await stat(page, "moved")} of`);
    await expect(panel(page).locator("[data-stat]")).toHaveCount(0);
    await button(page, "Back to my scene").click();
    await expect.poll(() => stat(page, "keys")).toBe(77);
  });

  test("a grade counts in the deck, and can be taken back", async ({ page }) => {
    await open(page);
    const first = await question(page).innerText();
    await answer(page);
    await expect(due(page)).toHaveText("Deck 9 due");
    await button(page, "Take back").click();
    await expect(question(page)).toHaveText(first);
    await expect(due(page)).toHaveText("Deck 10 due");
  });

  test("it folds away, and its keys go with it", async ({ page }) => {
    await open(page);
    await button(page, "Put the cards away").click();
    await expect(question(page)).toBeHidden();
    await page.locator("h1").click();
    await page.keyboard.press("Space");
    await button(page, "Cards").click();
    await expect(button(page, "Show answer")).toBeVisible();
  });

  test.describe("on a phone", () => {
    test.use(phone);

    test("it is a sheet, which makes way for Show me", async ({ page }) => {
      await open(page);
      const boxes = await Promise.all(
        ["Add server", "Trace a key", "Cards", "Undo"].map((name) => button(page, name).boundingBox()),
      );
      for (const [at, box] of boxes.slice(1).entries()) {
        expect(box.x).toBeGreaterThanOrEqual(boxes[at].x + boxes[at].width);
      }
      await button(page, "Cards").tap();
      await button(page, "Show answer").tap();
      await expect(gradeButton(page, "Easy")).toBeInViewport({ ratio: 1 });
      await link(page, "Show me").tap();
      await expect(question(page)).toBeHidden();
      await button(page, "Cards").tap();
      await expect(gradeButton(page, "Easy")).toBeVisible();
      await page.touchscreen.tap(200, 10);
      await expect(question(page)).toBeHidden();
    });
  });
});

test.describe("a card", () => {
  test("every one is linked from the deck, and opens to an answer with its figures", async ({ page }) => {
    test.slow();
    await open(page, "#/deck");
    await expectFigure(page, "cards", cards.length);
    const links = await page.locator("a[href^='#/card/']").evaluateAll((all) => all.map((a) => a.hash));
    expect(links.sort()).toEqual(cards.map(({ id }) => `#/card/${id}`).sort());
    for (const route of links) {
      await editAddress(page, route);
      await page.keyboard.press("Space");
      await expect(page.locator(".answer"), route).not.toContainText("…");
      expect(await page.locator(".flashcard :is([data-stat], [role=alert])").count(), route).toBe(0);
    }
  });

  test("a wrong choice gets its own reason", async ({ page }) => {
    await open(page, "#/card/doubling");
    await button(page, "Mod N, because doubling moves nothing.").click();
    await expect(page.locator(".wrong")).toContainText("The new servers would stay empty.");
    await expect(page.locator(".right")).toContainText("Neither: both move about half.");
    await expect(page.locator(".example .stage")).toHaveCount(2);
  });

  test("a guess is drawn beside the result that the playground gives", async ({ page }) => {
    await open(page, "#/card/predict-ring-add");
    const first = await question(page).innerText();
    await expect(page.locator(".example canvas")).toBeVisible();
    await expect(page.locator(".example")).not.toContainText("%");
    await page.getByLabel("Your guess").fill("lots");
    await button(page, "Run it").click();
    await expect(page.getByRole("alert")).toContainText("“lots” is not a share");
    await page.getByLabel("Your guess").fill("4/5");
    await page.keyboard.press("Enter");
    await expect(page.locator(".wrong")).toContainText("Too highYour guess 80.0%");
    const result = (await page.getByText(/^Result /).innerText()).slice("Result ".length);
    await link(page, "Show me").click();
    await expect(page.locator(".headline h1")).toContainText(`(${result})`);
    await link(page, "Back to the card").click();
    await expect(page.locator(".wrong")).toContainText("Your guess 80.0%");
    await expect(link(page, "Playground")).toHaveAttribute("href", "#/play");
    await gradeButton(page, "Again").click();
    await expect(page.getByText("This card comes back in 1 min.")).toBeVisible();
    await open(page, "#/card/predict-ring-add");
    await expect(question(page)).not.toHaveText(first);
  });

  test("a guess can be a server", async ({ page }) => {
    await open(page, "#/card/predict-ring-heir");
    await page.getByRole("group", { name: "Your guess" }).getByRole("button", { name: "D" }).click();
    await expect(page.locator(".right")).toContainText("You guessed D. The run gives D.");
    await expect(page.locator("figcaption")).toContainText("to D");
  });

  test("an unknown card, topic or page is named over the deck", async ({ page }) => {
    for (const route of ["#/card/nope", "#/deck/cram?topic=nope", "#/deck/sheet?topic=nope", "#/deck/nope"]) {
      await open(page, route);
      await expect(page.getByRole("alert")).toContainText("nope”");
      await expect(link(page, "Study now")).toBeVisible();
    }
  });
});

test.describe("studying", () => {
  test("the buttons give the intervals, and Anki's keys press them", async ({ page }) => {
    await open(page, "#/deck");
    await link(page, "Study now").click();
    const first = await question(page).innerText();
    await page.keyboard.press("3");
    await page.keyboard.press("Space");
    const labels = ["Again 1 min", "Hard 6 min", "Good 10 min", "Easy 8 days"];
    await expect(page.locator(".grades button")).toHaveText(labels);
    await expectFigure(page, "reviews", 0);
    await page.keyboard.press("4");
    await expectFigure(page, "reviews", 1);
    await button(page, "Undo").click();
    await expect(question(page)).toHaveText(first);
    await expectFigure(page, "reviews", 0);
    await page.keyboard.press("Space");
    await page.keyboard.press("Space");
    await expectFigure(page, "reviews", 1);
    await page.keyboard.press("Control+z");
    await expectFigure(page, "reviews", 0);
  });

  test("keys are left to a field or a control that has the focus", async ({ page }) => {
    await open(page, "#/card/ring-or-modulo");
    await button(page, "Show answer").click();
    await page.getByRole("checkbox").first().press("Space");
    await expect(page.getByRole("checkbox").first()).toBeChecked();
    await button(page, "Suspend").press("3");
    await expectFigure(page, "reviews", 0);
    await open(page, "#/card/predict-ring-add");
    await page.keyboard.type("21 %");
    await expect(page.getByLabel("Your guess")).toHaveValue("21 %");
  });

  test("the daily limit ends the day, and a suspended card sits out", async ({ page }) => {
    await open(page, "#/deck");
    await page.getByLabel("new cards a day").fill("-2");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText("“-2” is not a whole number");
    await page.getByLabel("new cards a day").fill("2");
    await page.keyboard.press("Enter");
    await expect(due(page)).toHaveText("Deck 2 due");
    await link(page, "Study now").click();
    const suspended = await question(page).innerText();
    await button(page, "Suspend").click();
    await expect(question(page)).not.toHaveText(suspended);
    await answer(page, "Easy");
    await answer(page, "Easy");
    await expect(page.getByText("That is all for today")).toBeVisible();
    await open(page, "#/deck");
    await expect(due(page)).toHaveText("Deck");
    await page.locator("summary", { hasText: "When to shard" }).click();
    const row = page.getByRole("row", { name: suspended });
    await button(row, "Unsuspend").click();
    await expect(row).toContainText("New");
  });

  test("a cram repeats misses and leaves the schedule alone", async ({ page }) => {
    await open(page, "#/deck");
    await page.locator("summary", { hasText: "Whole designs" }).click();
    await link(page, "Cram").click();
    const missed = await question(page).innerText();
    const total = cards.filter(({ topic }) => topic === "design").length;
    await answer(page, "Again");
    for (let card = 1; card < Math.min(total, 4); card++) await answer(page);
    await expect(question(page)).toHaveText(missed);
    for (let card = Math.min(total, 4); card <= total; card++) await answer(page);
    await expect(page.getByText(`You knew ${total - 1} of ${total} cards first time.`)).toBeVisible();
    await expectFigure(page, "reviews", 0);
  });

  test("an interview runs against the clock, and ends on one page that marks the misses", async ({
    page,
  }) => {
    await setTime(page, "2027-01-11T20:00:00Z");
    await open(page, "#/deck");
    await page.getByRole("link", { name: "Interview tomorrow" }).click();
    await expect(page.getByRole("timer")).toHaveText("6:00");
    await setTime(page, "2027-01-11T20:02:30Z");
    await expect(page.getByRole("timer")).toHaveText("3:30");
    await answer(page, "Again");
    await link(page, "The whole deck").click();
    await page.getByRole("link", { name: "Carry on" }).click();
    for (let card = 0; card < 6 + 10; card++) await answer(page);
    await expect(page.getByText("Part 3 of 3")).toBeVisible();
    await expect(page.getByRole("timer")).toHaveText("4:00");
    await setTime(page, "2027-01-11T20:06:30Z");
    await expect(page.getByRole("timer")).toHaveText("Time is up");
    await answer(page);
    await expect(page.locator(".crib li")).toHaveCount(6 + 10 + 1);
    await expect(page.locator(".crib li", { hasText: "Missed" })).toHaveText([/A good shard key/]);
    for (const format of ["A4", "Letter"]) expect(pagesOf(await page.pdf({ format }))).toBe(1);
  });
});

test.describe("browsing", () => {
  test("topics come weakest first", async ({ page }) => {
    await review(page, "what-is-sharding", "Easy");
    await link(page, "Back to the deck").click();
    await expect(page.locator(".topic summary", { hasNotText: "(optional)" }).last()).toContainText(
      /When to shard.*\d% mastery/,
    );
    await expect(page.locator(".topic summary").first()).toContainText("Mod N and the ring");
  });

  test("search goes by text, another name for a term, and topic", async ({ page }) => {
    await open(page, "#/deck");
    await page.getByLabel("Topic", { exact: true }).selectOption("Ranges and time");
    await expect(page.getByRole("row")).toHaveCount(
      1 + cards.filter(({ topic }) => topic === "ranges").length,
    );
    await page.getByRole("searchbox").fill("vnodes");
    await page.getByLabel("Topic", { exact: true }).selectOption("All topics");
    await expect(page.getByRole("term")).toHaveText("Virtual node");
    await link(page, "What do virtual nodes fix?").click();
    await expect(question(page)).toHaveText("What do virtual nodes fix?");
  });

  test("the deck prints as questions and answers, with every figure measured", async ({ page }) => {
    await open(page, "#/deck");
    await page.emulateMedia({ media: "print" });
    await expect(page.getByRole("article")).toHaveCount(cards.length);
    await expect(page.getByRole("navigation").or(page.getByRole("button"))).toHaveCount(0);
    await page.emulateMedia({ media: null });
    await open(page, "#/deck");
    expect(pagesOf(await page.pdf())).toBeGreaterThan(5);
    await link(page, "Questions and answers").click();
    await expect(page.getByRole("article")).toHaveCount(cards.length);
    await settled(page);
    await expect(page.locator(".sheet")).not.toContainText("…");
  });
});

test.describe("a term", () => {
  test("explains itself on hover and focus, outside the live region", async ({ page }) => {
    await open(page, "#/play?strategy=ring&do=add");
    const [term, tip] = [page.locator(".headline .term").first(), page.locator("#term-tip")];
    await term.hover();
    await expect(tip).toContainText("Mod N: ");
    await expect(page.locator(".headline")).not.toContainText(await tip.innerText());
    await page.mouse.move(0, 0);
    await expect(tip).toBeHidden();
    await term.focus();
    await expect(term).toHaveAccessibleDescription(/^Mod N: /);
    await page.keyboard.press("Escape");
    await expect(tip).toBeHidden();
  });

  test.describe("on a phone", () => {
    test.use(phone);

    test("explains itself on a tap, wholly on the screen", async ({ page }) => {
      for (const route of ["#/deck/glossary", "#/card/ring-rule"]) {
        await open(page, route);
        for (const term of (await page.locator(".term").all()).slice(0, 12)) {
          await term.tap();
          await expect(page.getByRole("tooltip")).toHaveText(await term.getAttribute("data-tip"));
          await expect(page.getByRole("tooltip")).toBeInViewport({ ratio: 1 });
          await page.getByRole("tooltip").tap();
        }
      }
    });
  });
});
