// The largest files that the app takes, and files far past that.

import { truncateSync, writeFileSync } from "node:fs";
import { expect, field, figure, open, test } from "../browser/support";
import { choose, expectFigure, importCards } from "../browser/support/deck";
import { watchMemory } from "../browser/support/survey";

const lines = (count, line) => Array.from({ length: count }, (_, number) => `${line(number)}\n`).join("");

const KEY_FILES = {
  "10,000,000 keys": [10_000_000, (number) => `k${number}`],
  "keys of 4 KB": [24_400, (number) => String(number).padStart(4096, "k")],
};

for (const [name, [count, line]] of Object.entries(KEY_FILES)) {
  test(`a file of nearly 100 MB with ${name} loads, and 5 GB is refused`, async ({ page }, info) => {
    const [memory, file] = [await watchMemory(page), info.outputPath("keys.txt")];
    await open(page, "#/play?servers=1000&vnodes=1000");
    writeFileSync(file, lines(count, line));
    await field(page, "Load keys").setInputFiles(file);
    await expect(figure(page, "keys").first()).toHaveAttribute("value", String(count), { timeout: 120_000 });
    expect(await memory.megabytes()).toBeLessThan(1000);

    truncateSync(file, 5e9);
    await field(page, "Load keys").setInputFiles(file);
    await expect(page.getByRole("alert")).toContainText("100 MB");
    truncateSync(file);
  });
}

test("20,000 cards are imported, and a million are refused", async ({ page }) => {
  const cards = (count) => lines(count, (number) => `Question ${number}\tAnswer ${number}`);
  await open(page, "#/deck");
  const builtIn = Number(await figure(page, "cards").getAttribute("value"));
  await choose(page, "Import cards", cards(1_000_000));
  await expect(page.getByRole("alert")).toContainText("20,000");
  await importCards(page, cards(20_000));
  await expectFigure(page, "cards", builtIn + 20_000);
});
