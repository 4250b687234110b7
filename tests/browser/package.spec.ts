// What is handed out: the zip, the notices in it and in the app, and nothing about the machine that built it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { builtFile, expect, expectStats, open, openMenu, press, settled, test } from "./support";

const checkout = resolve(import.meta.dirname, "../..");

test("the zip runs from another folder, and the app shows the same notices", async ({ page, watch }) => {
  execFileSync(join(checkout, "scripts/package"), { env: { ...process.env, SHARDLAB_HTML: builtFile } });
  const elsewhere = mkdtempSync(join(tmpdir(), "week 3 "));
  execFileSync("unzip", [join(checkout, "dist/shardlab.zip"), "-d", elsewhere]);
  const folder = join(elsewhere, "shardlab");
  expect(readdirSync(folder).sort()).toEqual(["LICENSE.txt", "THIRD-PARTY-NOTICES.txt", "index.html"]);
  const notices = readFileSync(join(folder, "THIRD-PARTY-NOTICES.txt"), "utf8");

  const app = pathToFileURL(join(folder, "index.html")).href;
  watch.allowed.add(app);
  await page.goto(`${app}#/play?servers=4&vnodes=12&keys=4000`);
  await settled(page);
  rmSync(elsewhere, { recursive: true });
  await press(page, "Add server");
  await expectStats(page, { moved: 805 });

  await openMenu(page, "More");
  await page.getByRole("link", { name: "About Shardlab" }).click();
  await openMenu(page, "Libraries under MIT");
  await expect(page.getByText(/The Rust standard library.*yew \d/s)).toBeVisible();
  const shown = await page.locator("main details > *").allTextContents();
  const words = (text) => text.replace(/^# /gm, "").trim().split(/\s+/);
  expect(words(shown.join(" "))).toEqual(words(notices));
});

test("the app names no folder of the machine that built it", async ({ page }) => {
  await page.addInitScript(() => {
    WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
      apply(real, _, [bytes, imports]) {
        window.wasmText = new TextDecoder("latin1").decode(bytes);
        return real(bytes, imports);
      },
    });
  });
  await open(page);
  const found = (texts) =>
    page.evaluate((texts) => texts.filter((it) => (wasmText + licences).includes(it)), texts);
  expect(await found(["/yew-0."]), "source files are named").toHaveLength(1);
  expect(await found([`${homedir()}/.`, `${checkout}/`, "registry/src", ".cargo"])).toEqual([]);
});
