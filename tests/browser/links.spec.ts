// The address bar reproduces the scene, and no address can leave the page blank.

import {
  address,
  button,
  byServer,
  editAddress,
  expect,
  expectStats,
  field,
  open,
  openMenu,
  press,
  settled,
  test,
} from "./support";

const SCENE = "#/play?strategy=ring&servers=4&vnodes=12&keys=4000&do=add";

test("the address spells out the scene, and a reload restores it", async ({ page }) => {
  await open(page, "#/play?do=hot+a+b%26c%2B%25+30");
  await press(page, "Add server", "Remove A");
  const before = [await address(page), await byServer(page, "server-traffic")];
  expect(before[0]).toMatchObject({
    ...{ strategy: "ring", servers: "3", vnodes: "3", keys: "30", workload: "users", skew: "0", seed: "0" },
    do: ["hot a b&c+% 30", "add", "remove A"],
  });
  await page.reload();
  expect([await address(page), await byServer(page, "server-traffic")]).toEqual(before);
  await press(page, "Undo");
  expect(Object.keys(await byServer(page))).toEqual(["A", "B", "C", "D"]);
});

test("editing the address changes the scene, and Back and Forward retrace it", async ({ page }) => {
  await open(page, SCENE);
  await press(page, "Buckets");
  await editAddress(page, "#/play?servers=east,west*2&keys=9");
  expect(Object.keys(await byServer(page))).toEqual(["east", "west"]);
  await page.goBack();
  await expectStats(page, { keys: 4000, moved: 859 });
  await page.goForward();
  await expectStats(page, { keys: 9 });
});

test("a new address replaces one that is still being worked out", async ({ page }) => {
  await open(page, SCENE);
  await page.evaluate(() => location.assign("#/play?strategy=range&workload=tenants&keys=10000000"));
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "true");
  await editAddress(page, "#/play?keys=7");
  await expectStats(page, { keys: 7 });
  expect(await address(page)).toMatchObject({ keys: "7" });
});

test("Share gives the scene as it is now, without the file's path", async ({ page }) => {
  await open(page, SCENE);
  await press(page, "Remove B");
  await openMenu(page, "Share");
  await expect(field(page, "Link to this page")).toHaveValue(/^shardlab:play\?.*do=remove\+B$/);
});

const UNREADABLE = [
  ["#/play?strategy=magic", "strategy: “magic”"],
  ["#/play?sevrers=4", "“sevrers” is not a setting"],
  ["#/play?keys=%FF%", "keys: "],
  ["#/play?theme=pink", "theme: “pink”"],
  ["#/play?do=remove+Q", "no server called “Q”"],
  ["#/play?servers=1&do=fail+A", "do=fail A"],
  ["#/nowhere", "no page called “nowhere”"],
  ["#main", "no page called “main”"],
];

const PAST_LIMITS = [
  ["keys=10000001", "10,000,000"],
  ["keys=10000000&do=write+1", "10,000,000 keys"],
  ["servers=1001", "1,000"],
  ["servers=1000&do=add", "1,000 servers"],
  ["vnodes=1001", "1,000"],
  ["vnodes=1000&servers=A*1001", "1,000,000"],
  ["buckets=65537", "65,536"],
  ["do=recent&".repeat(1001), "1,000 actions"],
  ["do=salt+user:1+1001", "1,000"],
  ["do=hot+a+50&do=hot+b+50", "under 100%"],
  [`do=hot+${"k".repeat(4097)}+1`, "4 KB"],
  ["&".repeat(1_000_000), "1,000,000 characters"],
].map(([query, limit]) => [`#/play?${query}`, limit]);

test("an unreadable link or one past a limit is explained, and the scene stays", async ({ page }) => {
  await open(page, SCENE);
  for (const [route, message] of [...UNREADABLE, ...PAST_LIMITS]) {
    await editAddress(page, route);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page.getByRole("alert")).toBeInViewport();
    await expectStats(page, { keys: 4000, moved: 805 });
    expect(await page.evaluate((route) => location.hash === route, route), "left there to be mended").toBe(
      true,
    );
  }
  await press(page, "Undo");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await address(page)).toMatchObject({ keys: "4000", do: [] });
});

for (const [route, message] of [
  UNREADABLE[0],
  UNREADABLE[4],
  PAST_LIMITS.at(-1),
  ["#/compare?strategies=mod", "strategies: "],
]) {
  test(`a first link refused with ${message} leaves a default scene that works`, async ({ page }) => {
    await open(page, route);
    await expect(page.getByRole("alert")).toContainText(message);
    await press(page, "Add server");
    expect((await address(page)).do).toEqual(["add"]);
  });
}

test("an unknown page is mentioned once", async ({ page }) => {
  await open(page, "#/nowhere");
  await press(page, "Add server", "Switch to the dark theme");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await address(page)).toMatchObject({ theme: "dark", do: ["add"] });
});

test("a bad link to the other page keeps the scene left there", async ({ page }) => {
  await open(page, SCENE);
  await editAddress(page, "#/compare");
  await editAddress(page, "#/play?do=remove+Q");
  await expect(page.getByRole("alert")).toContainText("“Q”");
  await expectStats(page, { moved: 805 });
});

test("a click past a limit is refused, and those queued before it are kept", async ({ page }) => {
  await open(page, "#/play?servers=998&vnodes=1");
  await button(page, "Add server").evaluate((add) => [1, 2, 3, 4].map(() => add.click()));
  await expect(page.getByRole("alert")).toContainText("1,000 servers");
  expect((await address(page)).do).toEqual(["add", "add"]);

  await editAddress(page, `#/play?${"do=recent&".repeat(1000)}`);
  await press(page, "Add server");
  await expect(page.getByRole("alert")).toContainText("1,000 actions");
});

test("empty and crowded scenes show numbers", async ({ page }) => {
  await open(page);
  for (const strategy of ["mod", "ring", "range", "buckets", "directory"]) {
    for (const query of ["keys=0", "keys=1&servers=1&vnodes=1&buckets=1", "keys=3&servers=40&buckets=2"]) {
      await editAddress(page, `#/play?strategy=${strategy}&${query}`);
      await expect(page.getByRole("alert")).toHaveCount(0);
      for (const tab of await page.getByRole("group", { name: "A closer look" }).getByRole("button").all()) {
        await tab.dispatchEvent("click");
        await settled(page);
        expect(await page.locator("main").innerHTML()).not.toMatch(/NaN|\binf\b/);
      }
    }
  }
});

test("markup in a link stays text", async ({ page }) => {
  const markup = '"><img src=x><b>';
  await open(page, `#/play?servers=${encodeURIComponent(markup)}`);
  await expect(page.getByRole("alert")).toContainText(markup);
  await expect(page.locator("#app img, #app b")).toHaveCount(0);
  await editAddress(page, `#/play?do=${encodeURIComponent(`hot ${markup} 50`)}`);
  await expect(page.getByRole("heading", { level: 1 })).toContainText(markup);
  await expect(page.locator("#app img, #app b")).toHaveCount(0);
});

test("on a slow device, a page that says it is ready has no old figures", async ({ page }) => {
  await open(page, SCENE);
  const whenReady = await page.evaluate(async () => {
    let clock = 0;
    Date.now = () => (clock += 100);
    const [main, seen] = [document.querySelector("main"), []];
    location.hash = location.hash.replace("keys=4000", "keys=2000000");
    await new Promise((done) =>
      new MutationObserver(() => {
        seen.push(main.ariaBusy);
        if (seen.includes("true") && main.ariaBusy === "false") done();
      }).observe(main, { attributeFilter: ["aria-busy"] }),
    );
    return main.querySelector("[data-stat=keys]").value;
  });
  expect(whenReady).toBe("2000000");
});
