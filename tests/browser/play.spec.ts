// What the playground does under every strategy: servers, hot keys, failure, history and the timeline.

import {
  address,
  button,
  byServer,
  enter,
  expect,
  expectStats,
  field,
  headline,
  motionEnded,
  open,
  openMenu,
  press,
  settled,
  stat,
  test,
} from "./support";
import { hash, modulo, moved, ring, tally, users } from "./support/naive";
import { drag, pixels, pointOf, stage } from "./support/stage";

const SCENE = "#/play?strategy=ring&servers=4&vnodes=12&keys=4000";
const KEYS = users(4000);
const sum = (figures) => Object.values(figures).reduce((total, value) => total + value, 0);

test("a fifth server moves the known keys under each strategy", async ({ page }) => {
  await open(page, SCENE);
  await expectStats(page, { keys: 4000, requests: 4000, moved: 0, "read-cost": 1 });
  await press(page, "Add server");
  await expectStats(page, {
    moved: 805,
    "needed-share": expect.closeTo(0.2),
    "mod-share": 3190 / 4000,
  });
  expect(await byServer(page)).toEqual({ A: 653, B: 713, C: 825, D: 1004, E: 805 });
  await expect(page.getByRole("img", { name: /^Keys went from .* to E\.$/ })).toBeVisible();

  await press(page, "Mod N");
  await expectStats(page, { moved: moved(KEYS, modulo("ABCD"), modulo("ABCDE")) });
  await expect(headline(page)).toContainText("79.8%");

  await press(page, "Buckets");
  await expectStats(page, { moved: 859, "buckets-moved": 204 });
  expect(await byServer(page, "server-buckets")).toEqual({ A: 205, B: 205, C: 205, D: 205, E: 204 });
});

for (const strategy of ["mod", "ring", "range", "buckets", "directory"]) {
  test(`${strategy} gives each of 12 servers its figures once`, async ({ page }) => {
    await open(page, `#/play?strategy=${strategy}&servers=13&keys=600&do=remove+B`);
    for (const next of ["Add hot key", "Server A", "Remove M"]) {
      expect(Object.keys(await byServer(page)).join("")).toBe("ACDEFGHIJKLM");
      expect(sum(await byServer(page))).toBe(600);
      expect(sum(await byServer(page, "server-traffic"))).toBeCloseTo(1, 9);
      await press(page, next);
    }
  });
}

test("servers can be named, weighted and removed", async ({ page }) => {
  await open(page, SCENE);
  await openMenu(page, "More");
  await enter(page, "Name of a new server", "東京-1");
  await press(page, "Server 東京-1");
  await enter(page, "Weight of 東京-1", "3");
  await press(page, "Remove B");
  expect(await byServer(page)).toEqual(tally(KEYS, ring(["A", "C", "D", "東京-1"], 12, { "東京-1": 3 })));
  expect((await address(page)).do).toEqual(["add 東京-1", "weight 東京-1 3", "remove B"]);

  await press(page, "Mod N");
  await expect(page.getByRole("status").filter({ hasText: "Mod N has no weights" })).toBeVisible();
  expect(await byServer(page)).toEqual(tally(KEYS, modulo(["A", "C", "D", "東京-1"])));
});

test("bad edits are explained, and leave nothing to undo", async ({ page }) => {
  await open(page, "#/play?servers=1&keys=100");
  await press(page, "Remove A");
  await expect(page.getByRole("alert")).toContainText("must");
  await press(page, "Server A");
  for (const weight of ["0", "-1", "heavy"]) {
    await enter(page, "Weight of A", weight);
    await expect(page.getByRole("alert")).toContainText(`“${weight}”`);
  }
  await openMenu(page, "More");
  await enter(page, "Name of a new server", "A");
  await expect(page.getByRole("alert")).toContainText("already");
  await press(page, "Dismiss");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(button(page, "Undo")).toBeDisabled();
  expect(await byServer(page)).toEqual({ A: 100 });
});

test("copies go on distinct servers, and shrink with a notice", async ({ page }) => {
  await open(page, "#/play?servers=3&keys=300");
  await openMenu(page, "More");
  await enter(page, "Copies, exactly", "3");
  await page.keyboard.press("Escape");
  await expect(page.getByText("600 copies")).toBeVisible();
  await press(page, "Remove C");
  await expect(page.getByText("each key has only 2 copies")).toBeVisible();
  await press(page, "Fail A");
  await expect(headline(page)).toContainText("Every key still has a working copy");
});

test("a key made hot by name defeats more servers, until it is salted", async ({ page }) => {
  await open(page, SCENE);
  const before = await byServer(page);
  await press(page, "Trace a key");
  await field(page, "Key").fill("user:7");
  await enter(page, "Percentage of all traffic", "50");
  const owner = ring("ABCD", 12)("user:7");
  expect(await byServer(page)).toEqual(before);
  expect((await byServer(page, "server-traffic"))[owner]).toBeCloseTo(
    0.5 + (0.5 * (before[owner] - 1)) / 3999,
    9,
  );
  await expect(stage(page).locator(".requests")).toBeAttached();

  await press(page, "Add server", "Add server");
  await expect(headline(page)).toContainText("user:7 cannot be shared out");
  await press(page, "Key");
  await enter(page, "Salted rows", "40");
  await expectStats(page, { "read-cost": 40, keys: 4000, requests: 4000 });
  expect(Math.max(...Object.values(await byServer(page, "server-traffic")))).toBeLessThan(0.3);
  await press(page, "Cool it");
  await expectStats(page, { "read-cost": 1 });
});

test("a dot can be picked, traced, made hot and pinned", async ({ page }) => {
  await open(page, "#/play?strategy=mod&servers=3&keys=12");
  const [before, link] = [await byServer(page), await address(page)];
  await stage(page).getByText("user:5", { exact: true }).click();
  await expect(field(page, "Key")).toHaveValue("user:5");
  await expect(page.locator(".trace dd").first()).toHaveText(String(hash("user:5")));
  await expect(page.locator(".trace dd").last()).toHaveText(modulo("ABC")("user:5"));
  expect([await byServer(page), await address(page)]).toEqual([before, link]);

  await press(page, "Make hot");
  const other = await field(page, "Pin to which server").inputValue();
  await press(page, "Pin to");
  expect((await address(page)).do).toEqual(["hot user:5 60", `pin user:5 ${other}`]);
  await expectStats(page, { moved: 1 });
});

test("a dot on the canvas belongs to the lane that it is picked in", async ({ page }) => {
  await open(page, "#/play?strategy=mod&servers=3&keys=4000");
  const { x, y } = await pointOf(stage(page).locator(".lane").nth(1));
  await page.mouse.click(x, y);
  expect(modulo("ABC")(await field(page, "Key").inputValue())).toBe("B");
});

test("a failure cascades with one point each, and not with 150", async ({ page }) => {
  await open(page, "#/play?servers=4&vnodes=150&keys=2000");
  await press(page, "Fail B");
  await expect(headline(page)).toContainText("The survivors cope");
  await enter(page, "Virtual nodes, exactly", "1");
  await press(page, "Let it cascade");
  await expect(headline(page)).toContainText("last one standing");
  expect(Object.values(await byServer(page)).sort()).toEqual([0, 0, 0, 2000]);
  await press(page, "Recover B");
  expect((await byServer(page)).B).toBeGreaterThan(0);
});

test("undo, redo and reset retrace the scene and its address", async ({ page }) => {
  await open(page, SCENE);
  const seen = [];
  const now = async () => [await byServer(page), await address(page)];
  for (const name of ["Add server", "Buckets", "Remove A", "Reset"]) {
    seen.push(await now());
    await press(page, name);
  }
  expect(await address(page)).toMatchObject({ strategy: "buckets", keys: "30", do: [] });
  for (const earlier of seen.toReversed()) {
    await press(page, "Undo");
    expect(await now()).toEqual(earlier);
  }
  await expect(button(page, "Undo")).toBeDisabled();
  await press(page, "Redo");
  await page.keyboard.press("Control+Shift+Z");
  expect(await now()).toEqual(seen[2]);
  await page.keyboard.press("Control+z");
  expect(await now()).toEqual(seen[1]);
});

test("a drag of a slider is one step to undo, even past a limit", async ({ page }) => {
  await open(page, "#/play?servers=A*600,B*600&vnodes=1&keys=100");
  const slider = field(page, "Virtual nodes");
  await drag(page, await pointOf(slider, 0.05), await pointOf(slider, 0.3), async () => {
    await settled(page);
    await page.mouse.move((await pointOf(slider, 1)).x, (await pointOf(slider)).y);
    await expect(page.getByRole("alert")).toContainText("limit of 1,000,000");
    await page.mouse.move((await pointOf(slider, 0.45)).x, (await pointOf(slider)).y);
  });
  const vnodes = await field(page, "Virtual nodes, exactly").inputValue();
  expect(Number(vnodes)).toBeGreaterThan(5);
  expect(await address(page)).toMatchObject({ vnodes });
  await press(page, "Undo");
  expect(await address(page)).toMatchObject({ vnodes: "1" });
  await expect(button(page, "Undo")).toBeDisabled();
});

test("half-typed text outlasts the end of a motion, and refused text gives way", async ({ page }) => {
  await open(page, SCENE);
  await press(page, "Add server");
  const box = field(page, "Virtual nodes, exactly");
  await box.fill("77");
  await motionEnded(page);
  await expect(box).toHaveValue("77");
  await enter(page, "Virtual nodes, exactly", "1,001");
  await expect(page.getByRole("alert")).toContainText("limit of 1,000");
  await expect(box).toHaveValue("12");
});

test("the timeline can be scrubbed, slowed, paused and played on", async ({ page }) => {
  await open(page, `${SCENE}&do=add&do=remove+A`);
  const scrubber = field(page, "Timeline");
  const frames = [];
  for (const place of ["0", "0.5", "1", "0.5"]) {
    await scrubber.fill(place);
    await expectStats(page, { moved: place === "0" ? 0 : 805 });
    frames.push(await pixels(page));
  }
  expect(new Set(frames).size).toBe(3);
  expect(frames[3]).toBe(frames[1]);
  expect(await address(page)).toMatchObject({ at: "1", do: ["add", "remove A"] });

  await press(page, "Speed 1×", "Speed 0.5×", "Play", "Pause");
  const paused = await pixels(page);
  await press(page, "Speed 0.25×");
  expect(await pixels(page)).toBe(paused);
  await press(page, "Play");
  await expect(scrubber).toHaveValue("2");
  expect(await stat(page, "moved")).toBe(653);

  await press(page, "4 servers", "Remove D");
  expect((await address(page)).do).toEqual(["remove D"]);
});

test("a cascade waits for each slow step", async ({ page }) => {
  await open(page, "#/play?servers=4&vnodes=1&keys=3000000&capacity=100&do=fail+B");
  // The cascade starts just before the motion ends, so the end falls in the middle of its first step.
  await field(page, "Timeline").fill("0.98");
  await page.evaluate(() => {
    for (const selector of ["[aria-label=Play]", ".advice"]) document.querySelector(selector).click();
  });
  await expect(headline(page)).toContainText("last one standing");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("ten million keys show progress, and Cancel keeps the scene", async ({ page }) => {
  await open(page, `${SCENE}&do=add`);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await openMenu(page, "4,000 user ids");
  await field(page, "Keys, exactly").fill("10,000,000");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "true");
  await press(page, "Cancel");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expectStats(page, { keys: 4000, moved: 805 });
  await expect(field(page, "Keys, exactly")).toHaveValue("4,000");
  expect(await address(page)).toMatchObject({ keys: "4000" });
});

test("ten million keys are all counted", async ({ page }) => {
  test.slow();
  await open(page, "#/play?strategy=mod&servers=2&keys=10000000");
  expect(sum(await byServer(page))).toBe(10_000_000);
});
