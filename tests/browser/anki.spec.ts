// Cards to Anki, and the reader's own cards from it or from a spreadsheet.

import { readFileSync } from "node:fs";
import { button, expect, open, stat, test } from "./support";
import { answer, choose, expectFigure, exported, importCards, link, question } from "./support/deck";

let builtIn = 0;
test.beforeEach(async ({ page }) => {
  await open(page, "#/deck");
  builtIn = await stat(page, "cards");
});

test("the export holds every card with its figures, and comes back as nothing new", async ({ page }) => {
  await importCards(page, "=1+1\tTwo\nFront side\tBack side\n");
  const file = await exported(page, "Export for Anki");
  expect(file).toMatch(/^#separator:tab\n/);
  expect(new Set(file.match(/^shardlab:\S+/gm)).size).toBe(builtIn + 2);
  expect(file).not.toMatch(/…|\t=/);
  expect(file).toMatch(/^shardlab:doubling\t.*\w\) The ring, by far.*\t.*\d%.*Not \w: The ring wins/m);
  await choose(page, "Import cards", file);
  await expect(page.getByText(`2 unchanged, ${builtIn} skipped.`)).toBeVisible();
  await expect(button(page, "Import 0 cards")).toBeDisabled();
});

for (const [file, total] of [
  ["anki-cards.txt", 6],
  ["anki-notes-all-columns.txt", 5],
  ["anki-notes-no-html.txt", 5],
]) {
  test(`${file} gives readable cards, whose clozes hide their answers`, async ({ page }) => {
    await importCards(page, readFileSync(`tests/data/anki/${file}`));
    await open(page, "#/deck");
    await expectFigure(page, "cards", builtIn + total);
    await page.locator("summary", { hasText: "Cards that you imported." }).click();
    await expect(link(page, "Why is mod N costly?")).toBeVisible();
    await link(page, "A [term] evens out load").click();
    await button(page, "Show answer").click();
    await expect(page.locator(".answer")).toContainText("A virtual node evens out load");
  });
}

test("a preview changes nothing, and names the rows that it skips", async ({ page }) => {
  await choose(page, "Import cards", "front,back\nOne,Uno\nTwo,\n");
  await expect(page.locator("tbody tr")).toHaveText(["3SkippedIts back has no text.", "2NewOneUno"]);
  await button(page, "Cancel").click();
  await expectFigure(page, "cards", builtIn);
  await choose(page, "Import cards", "PK\u0003\u0004", "deck.apkg");
  await expect(page.getByRole("alert")).toContainText("“deck.apkg”: This is an Anki package");
});

test("markup stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
  await importCards(page, `#html:false\n#deck:<i>Mine</i>\n${markup}\t${markup}\n`);
  await page.locator("summary", { hasText: "<i>Mine</i>" }).click();
  await link(page, "Study").click();
  await expect(question(page)).toHaveText(markup);
  await button(page, "Show answer").click();
  await expect(page.locator("main :is(img, script, i)")).toHaveCount(0);
});

test("imported cards are paged, scheduled, removed and restored", async ({ page }) => {
  await importCards(page, Array.from({ length: 60 }, (_, row) => `Word ${row}\tMeaning ${row}`).join("\n"));
  const topic = page.locator(".topic", { hasText: "My cards" });
  await topic.locator("summary").click();
  await link(topic, "Study").click();
  await answer(page, "Easy");
  await link(page, "The whole deck").click();
  await topic.locator("summary").click();
  await button(topic, "Next page").click();
  await expect(topic).toContainText("26 to 50 of 60");
  await button(topic.getByRole("row", { name: "Word 30" }), "Remove").click();
  await expectFigure(page, "cards", builtIn + 59);
  await button(topic, "Remove these cards").click();
  await expectFigure(page, "cards", builtIn);
  await button(page, "Undo").click();
  await expectFigure(page, "cards", builtIn + 59);
  await open(page, "#/deck");
  await expect(topic.locator("tbody tr").first()).toContainText("Word 0 In 8 days");
});

test("a file past the limit is refused whole", async ({ page }) => {
  await choose(
    page,
    "Import cards",
    Array.from({ length: 20_001 }, (_, row) => `Q${row}\tA${row}`).join("\n"),
  );
  await expect(page.getByRole("alert")).toContainText("limit of 20,000 imported cards");
  await expectFigure(page, "cards", builtIn);
});
