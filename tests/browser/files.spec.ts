// Loading one's own keys, and exporting where they land.

import { readdirSync, truncateSync, writeFileSync } from "node:fs";
import {
  address,
  button,
  byServer,
  editAddress,
  expect,
  expectStats,
  exported,
  field,
  open,
  openMenu,
  press,
  test,
} from "./support";
import { hash, moved, ring, tally } from "./support/naive";

const SCENE = "#/play?strategy=ring&servers=4&vnodes=12&keys=4000";
const SAMPLES = `${import.meta.dirname}/../data/keys`;
const KEYS_MENU = /user ids|loaded key/;
const ORDERS = Array.from({ length: 500 }, (_, number) => `order/${number * 37}`);

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const choose = (page, chosen) => field(page, "Load keys").setInputFiles(chosen);
const note = (page, text) => expect(page.getByRole("status").filter({ hasText: text })).toBeVisible();

const WAYS = {
  async chosen(page, text) {
    await openMenu(page, KEYS_MENU);
    const chooser = page.waitForEvent("filechooser");
    await page.getByText("Load keys").click();
    await (await chooser).setFiles(file("orders.csv", text));
  },
  async dropped(page, text) {
    const dataTransfer = await page.evaluateHandle((text) => {
      const carried = new DataTransfer();
      carried.items.add(new File([text], "orders.csv"));
      return carried;
    }, text);
    await page.locator(".stage").dispatchEvent("drop", { dataTransfer });
  },
  async pasted(page, text) {
    await openMenu(page, KEYS_MENU);
    await field(page, "Keys to paste").fill(text);
    await button(page, "Use pasted").click();
  },
};

for (const [way, load] of Object.entries(WAYS)) {
  test(`${way} keys move to a new server, and export as the rule places them`, async ({ page }) => {
    await open(page, SCENE);
    await load(page, ORDERS.map((key, number) => `${key},${number + 1}\n`).join(""));
    await expectStats(page, { keys: 500, requests: (500 * 501) / 2 });
    await press(page, "Add server");
    const owner = ring("ABCDE", 12);
    await expectStats(page, { moved: moved(ORDERS, ring("ABCD", 12), owner) });
    expect(await byServer(page)).toEqual(tally(ORDERS, owner));
    const rows = ORDERS.map((key, number) => `${key},${number + 1},${hash(key)},${owner(key)}\n`);
    expect(await exported(page)).toBe(`key,requests,position,server\n${rows.join("")}`);
  });
}

test("every sample file loads, or names its line and keeps the scene", async ({ page }) => {
  const table = { keys: ["user:1", "a b", "a,b", "café", "007"], requests: 5_000_000_130 };
  const redis = {
    keys: [...table.keys, "#tag", "x|y", "user:2", 'say "hi"', "cart:{42}:items"],
    requests: 10,
  };
  const log = { keys: ["k1", "k2"], requests: 3 };
  const faults = { "bad-count.csv": "Line 3", "windows-1252.csv": "Line 2" };
  await open(page, "#/play?servers=12&vnodes=12&keys=4000");
  for (const name of readdirSync(SAMPLES)) {
    const before = await byServer(page);
    await choose(page, `${SAMPLES}/${name}`);
    if (faults[name]) {
      await expect(page.getByRole("alert")).toContainText(`“${name}”: ${faults[name]}`);
      expect(await byServer(page)).toEqual(before);
    } else {
      const { keys, requests } = name.startsWith("redis") ? redis : name.startsWith("request") ? log : table;
      await note(page, `“${name}”: Read as`);
      await expectStats(page, { keys: keys.length, requests });
      expect(await byServer(page)).toMatchObject(tally(keys, ring("ABCDEFGHIJKL", 12)));
    }
  }
});

test("a long file keeps its emoji whole", async ({ page }) => {
  await open(page, SCENE);
  // Lines of three UTF-16 units, so that slices of any other length end inside some emoji.
  await choose(page, file("emoji.txt", "😀\n".repeat(300_000)));
  await expectStats(page, { keys: 1, requests: 300_000 });
});

test("empty files and those past a limit are refused", async ({ page }, info) => {
  const huge = info.outputPath("huge.txt");
  writeFileSync(huge, "");
  truncateSync(huge, 100_000_001);
  await open(page, SCENE);
  for (const [chosen, message] of [
    [huge, "100 MB"],
    [file("long.txt", `a\n${"k".repeat(4097)}\n`), /Line 2.*4 KB/],
    [file("empty.txt", ""), "no keys"],
  ]) {
    await choose(page, chosen);
    await expect(page.getByRole("alert")).toContainText(message);
    await expectStats(page, { keys: 4000 });
  }
});

test("a link to loaded keys asks for the file, and then shows its scene", async ({ page }) => {
  await open(page, `${SCENE}&do=add`);
  await choose(page, file("orders.txt", ORDERS.join("\n")));
  await expectStats(page, { keys: 500 });
  const scene = [await byServer(page), await address(page)];
  await openMenu(page, "Share");
  await expect(page.getByText("A link cannot carry your loaded keys")).toBeVisible();

  await page.reload();
  await expect(page.getByRole("alert")).toContainText("Load the same file");
  await expectStats(page, { keys: 30 });
  await field(page, "Choose the file").setInputFiles(`${SAMPLES}/bad-count.csv`);
  await expect(page.getByRole("alert")).toContainText("Line 3");
  await field(page, "Choose the file").setInputFiles(file("renamed.txt", ORDERS.join("\r\n")));
  await expectStats(page, { keys: 500 });
  expect([await byServer(page), await address(page)]).toEqual(scene);

  await page.reload();
  await field(page, "Choose the file").setInputFiles(file("other.txt", "a\nb"));
  await note(page, "not the keys that the link was made with");
});

test("a link typed with workload=file takes any file", async ({ page }) => {
  await open(page, "#/play?workload=file&servers=east,west");
  await field(page, "Choose the file").setInputFiles(file("any.txt", ORDERS.join("\n")));
  await expectStats(page, { keys: 500 });
  expect(await byServer(page)).toEqual(tally(ORDERS, ring(["east", "west"], 3)));
});

test("a load can be undone, and a page whose file has been let go still opens", async ({ page }) => {
  await open(page, SCENE);
  await choose(page, file("a.txt", "a"));
  await expectStats(page, { keys: 1 });
  await press(page, "Undo");
  await expectStats(page, { keys: 4000 });
  await press(page, "Redo");
  await editAddress(page, "#/compare");
  for (const keys of [2, 3, 4]) {
    await choose(page, file("more.txt", ORDERS.slice(0, keys).join("\n")));
    await expectStats(page, { keys });
  }
  await page.getByRole("link", { name: "Playground" }).click();
  await expect(page.getByRole("alert")).toContainText("Load the same file");
  await expectStats(page, { keys: 30 });
});

test("markup and formulas stay text on the page and in an export, which loads back", async ({ page }) => {
  const keys = ["<b>x</b>", "<img src=x>", "=1+1", "'a", "&amp;"];
  await open(page, SCENE);
  await choose(page, file("<img src=y>.txt", keys.join("\n")));
  await note(page, "“<img src=y>.txt”");
  for (const strategy of ["Range", "Directory", "Mod N"]) {
    await press(page, strategy);
    await expect(
      page
        .locator(".stage")
        .getByText(/<b>x<\/b>|<img src=x>/)
        .first(),
    ).toBeAttached();
    await expect(page.locator("#app img, #app b")).toHaveCount(0);
  }
  const [link, csv] = [await address(page), await exported(page)];
  expect(
    csv
      .split("\n")
      .slice(1, -1)
      .map((row) => row.split(",")[0]),
  ).toEqual(["<b>x</b>", "<img src=x>", "'=1+1", "''a", "&amp;"]);
  await choose(page, file("placement.csv", csv));
  await note(page, "“placement.csv”");
  expect(await address(page)).toEqual(link);
});
