// The preview of a key list, the report on it, and long reads.

import { writeFileSync } from "node:fs";
import {
  button,
  expect,
  expectStats,
  exported,
  field,
  loadKeys,
  open,
  openMenu,
  press,
  test,
} from "./support";

const dialog = (page) => page.getByRole("dialog", { name: "Preview" });

test("an ambiguous list asks, and loads by the answer", async ({ page }) => {
  await open(page, "#/play");
  await loadKeys(page, "shop,buyer,spent\nnorth,<i>ann,5\nnorth,bo,7\nsouth,bo,1\n");
  await expect(dialog(page).getByRole("alert")).toContainText("It is not clear which");
  await expect(dialog(page).getByRole("cell", { name: "<i>ann" })).toBeVisible();
  await expectStats(page, { keys: 30 });
  await field(page, "Key column").selectOption("buyer");
  await field(page, "Count column").selectOption("spent");
  await press(page, "Use these columns");
  await expectStats(page, { keys: 2, requests: 13 });
  await expect(dialog(page)).toHaveCount(0);
});

test("a clear list loads at once, and can be read another way", async ({ page }) => {
  await open(page, "#/compare");
  await loadKeys(page, "key,hits,region\na,5,eu\nb,7,eu\n");
  await expectStats(page, { keys: 2, requests: 12 });
  await press(page, "Preview");
  await page.keyboard.press("Escape");
  await expect(dialog(page)).toHaveCount(0);
  await openMenu(page, "loaded keys");
  await press(page, /^Preview “/);
  await field(page, "Key column").selectOption("The whole line");
  await field(page, "First row is a header").uncheck();
  await press(page, "Use these columns");
  await expectStats(page, { keys: 3, requests: 3 });
});

test("a bad count can be passed over from the preview", async ({ page }) => {
  await open(page, "#/play");
  await loadKeys(page, "key,requests\na,1\nb,many\n");
  await expect(page.getByRole("alert")).toContainText("Line 3");
  await press(page, "Preview");
  await field(page, "Count column").selectOption({ label: "None: 1 a row" });
  await press(page, "Use these columns");
  await expectStats(page, { keys: 2, requests: 2 });
});

test("the report names the hottest key and blames the traffic", async ({ page }) => {
  await open(page, "#/play?strategy=redis");
  await loadKeys(
    page,
    `star,3000\n${Array.from({ length: 1000 }, (_, number) => `k${number},1\n`).join("")}`,
  );
  await expect(page.locator(".trace")).toContainText(
    /1,001 keys.*star \(75\.0%\).*The traffic:.*star is among them/,
  );
});

test("characters survive the cuts between slices", async ({ page }) => {
  await open(page, "#/play");
  const keys = Array.from({ length: 300 }, (_, number) => `${number}${"🙂".repeat(1000)}`);
  await loadKeys(page, keys.join("\n"));
  await expectStats(page, { keys: 300 });
  const rows = (await exported(page)).trim().split("\n").slice(1);
  expect(rows.map((row) => row.split(",")[0])).toEqual(keys);
});

test("a long read shows progress, and Cancel keeps the scene", async ({ page }, info) => {
  await open(page, "#/play");
  writeFileSync(info.outputPath("long.csv"), "user:1,2\n".repeat(6_000_000));
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await field(page, "Load keys").setInputFiles(info.outputPath("long.csv"));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await expectStats(page, { keys: 30 });
});
