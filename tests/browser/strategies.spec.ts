// Each strategy's own controls.

import {
  address,
  button,
  byServer,
  enter,
  expect,
  expectStats,
  field,
  headline,
  open,
  press,
  stat,
  test,
} from "./support";
import { hash, ring, tally, users } from "./support/naive";
import { drag, pixels, pointOf, stage, swipe } from "./support/stage";

const RANGES = "#/play?strategy=range&servers=4&keys=4000";
const BUCKETS = "#/play?strategy=buckets&servers=4&keys=4000&buckets=64";
const TENANTS = "#/play?strategy=directory&servers=3&workload=tenants&keys=2000";

const bound = (page, number) => page.getByRole("slider", { name: /^Bound at/ }).nth(number);
const badge = (page, name) => stage(page).locator(".badge", { hasText: name });
const actions = async (page) => (await address(page)).do;

test.describe("the ring", () => {
  test("virtual nodes follow the keyboard, and the keys stay", async ({ page }) => {
    await open(page, "#/play?servers=4&vnodes=12&keys=4000&do=add");
    await field(page, "Virtual nodes").press("ArrowRight");
    expect(await byServer(page)).toEqual(tally(users(4000), ring("ABCDE", 20)));
    expect(await address(page)).toMatchObject({ vnodes: "20", do: ["add"] });
  });

  test("the magnifier follows a drag and the arrow keys, and edits nothing", async ({ page }) => {
    await open(page, "#/play?servers=4&vnodes=150&keys=4000");
    const lens = page.getByRole("slider", { name: "Magnifier" });
    const along = async () => Number(await lens.getAttribute("aria-valuenow"));
    await drag(page, await pointOf(lens), await pointOf(stage(page), 0.95, 0.42));
    const dragged = await along();
    expect(Math.abs(dragged - 25)).toBeLessThan(3);
    await lens.press("ArrowRight");
    expect(await along()).toBeGreaterThan(dragged);
    await expect(button(page, "Undo")).toBeDisabled();
  });

  test("the balance chart measures what theory predicts", async ({ page }) => {
    await open(page, "#/play?servers=50&vnodes=100&keys=100");
    await press(page, "Balance");
    expect(Math.abs((await stat(page, "spread")) - 0.1)).toBeLessThan(0.03);
    await expect(page.getByRole("img", { name: "Spread against virtual nodes" })).toBeVisible();
  });
});

test.describe("ranges", () => {
  test("a bound follows the mouse and the arrow keys", async ({ page }) => {
    await open(page, RANGES);
    const [from, next] = [await pointOf(bound(page, 0)), await pointOf(bound(page, 1))];
    await drag(page, from, { x: (from.x + next.x) / 2, y: from.y + 80 });
    const { A, B, C } = await byServer(page);
    expect(Math.abs(A - 1500)).toBeLessThan(15);
    expect([A + B, C]).toEqual([2000, 1000]);

    await bound(page, 2).focus();
    for (const keys of [1080, 1160]) {
      await page.keyboard.press("ArrowLeft");
      expect(Math.abs((await byServer(page)).D - keys)).toBeLessThan(3);
    }
  });

  test("Reset cancels a drag", async ({ page }) => {
    await open(page, RANGES);
    await drag(page, await pointOf(bound(page, 0)), await pointOf(stage(page)), async () => {
      await button(page, "Reset").press("Enter");
      await expectStats(page, { keys: 30 });
    });
    expect(await actions(page)).toEqual([]);
  });

  test("split, merge and scan", async ({ page }) => {
    await open(page, RANGES);
    await press(page, "Ranges", "Split the range from user:3000");
    expect(await byServer(page)).toEqual({ A: 1500, B: 1000, C: 1000, D: 500 });
    await press(page, "Merge up the range from user:2000");
    expect(await byServer(page)).toEqual({ A: 1500, B: 2000, C: 0, D: 500 });
    await field(page, "First key to scan").fill("user:990");
    await enter(page, "Keys to scan", "20");
    await expectStats(page, { "scan-keys": 20, "scan-servers": 2 });
    await press(page, "Scan some keys");
    await expectStats(page, { "scan-keys": 200, "scan-servers": 1 });
  });

  test("a stream piles up on the last server, and re-keying trades that for wider reads", async ({
    page,
  }) => {
    await open(page, RANGES);
    await press(page, "Try time-ordered events", "Play the stream");
    expect(await byServer(page, "server-traffic")).toEqual({ A: 0, B: 0, C: 0, D: expect.closeTo(1) });
    await press(page, "Read the last minute");
    await expectStats(page, { "scan-servers": 1 });
    for (const start of ["Sensor hash", "Bucket"]) {
      await press(page, start);
      await expectStats(page, { "scan-servers": 4 });
      expect(Math.max(...Object.values(await byServer(page, "server-traffic")))).toBeLessThan(0.4);
    }
  });
});

test.describe("buckets", () => {
  test("one moves by the table, or by a drag", async ({ page }) => {
    await open(page, BUCKETS);
    await press(page, "Table", "Bucket 5");
    await field(page, "Move to which server").selectOption("D");
    await press(page, "Move to");
    await expectStats(page, {
      "buckets-moved": 1,
      moved: users(4000).filter((key) => hash(key) % 64n === 5n).length,
    });

    const [from, to] = [await pointOf(badge(page, "C")), await pointOf(badge(page, "A"))];
    await drag(page, { x: from.x + 50, y: from.y - 10 }, to);
    expect(await byServer(page, "server-buckets")).toEqual({ A: 17, B: 15, C: 15, D: 17 });
  });

  test("the heat view and the order change the picture alone", async ({ page }) => {
    await open(page, `${BUCKETS}&skew=1`);
    const frames = [await pixels(page)];
    for (const view of ["Heat", "In order", "Owner"]) {
      await press(page, view);
      frames.push(await pixels(page));
    }
    expect(new Set(frames).size).toBe(4);
    await expect(button(page, "Undo")).toBeDisabled();
    const { x, y } = await pointOf(stage(page), 0.3, 0.05);
    await page.mouse.click(x, y);
    await expect(field(page, "Bucket")).toHaveValue("2");
    await enter(page, "Bucket", "64");
    await expect(page.getByRole("alert")).toContainText("limit of 63");
    await expect(button(page, "Undo")).toBeDisabled();
  });
});

test.describe("the directory", () => {
  test("a giant is dragged, given its own server and split", async ({ page }) => {
    await open(page, TENANTS);
    await drag(page, await pointOf(stage(page).getByText("giant:1")), await pointOf(badge(page, "C")));
    await expectStats(page, { moved: 700 });
    await press(page, "giant:2", "Own server");
    expect((await byServer(page)).D).toBe(300);
    await press(page, "giant:1", "Split by sub-key");
    expect(await actions(page)).toEqual(["tenant giant:1 C", "isolate giant:2", "subkey giant:1 4"]);
    await expect(page.getByRole("row", { name: /giant:1 part/ })).toHaveCount(4);
  });

  test("a cache saves lookups, goes stale, and softens an outage", async ({ page }) => {
    await open(page, TENANTS);
    await expectStats(page, { "lookup-share": expect.closeTo(1) });
    await enter(page, "Cached entries, exactly", "3");
    await expectStats(page, { "lookup-share": expect.closeTo(0.4) });
    await press(page, "Move to");
    await expectStats(page, { "stale-share": expect.closeTo(0.35) });
    await expectStats(page, { hops: expect.closeTo(0.25 + 2 * 0.4 + 3 * 0.35) });
    await page.getByRole("switch", { name: "Directory is down" }).check();
    await expectStats(page, { "failed-share": expect.closeTo(0.75) });
    await expect(headline(page)).toContainText("With the directory down");
  });
});

test.describe("by touch", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  const scrolled = (page) => page.evaluate(() => scrollY);

  test("a bound moves and the page stays still", async ({ page }) => {
    await open(page, RANGES);
    const from = await pointOf(bound(page, 0));
    await swipe(page, from, { x: from.x + 40, y: from.y - 90 });
    await expect.poll(async () => (await byServer(page)).A).toBeGreaterThan(1300);
    expect(await scrolled(page)).toBe(0);
  });

  test("a tenant moves and the page stays still", async ({ page }) => {
    await open(page, TENANTS);
    const from = await pointOf(stage(page).getByText("giant:1"));
    await swipe(page, from, { x: (await pointOf(badge(page, "C"))).x, y: from.y - 60 });
    await expect.poll(() => actions(page)).toEqual(["tenant giant:1 C"]);
    expect(await scrolled(page)).toBe(0);
  });

  test("elsewhere the stage scrolls the page", async ({ page }) => {
    await open(page, RANGES);
    await swipe(page, await pointOf(stage(page), 0.4, 0.8), await pointOf(stage(page), 0.4, 0.3));
    await expect.poll(() => scrolled(page)).toBeGreaterThan(0);
    expect(await actions(page)).toEqual([]);
  });
});
