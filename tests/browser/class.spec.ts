// What happens to the app in a classroom: quick fingers, odd screens, hidden tabs and long idle spells.

import {
  address,
  button,
  byServer,
  editAddress,
  expect,
  expectStats,
  field,
  motionEnded,
  open,
  openMenu,
  press,
  test,
} from "./support";
import { readImage, shade } from "./support/images";
import { modulo, moved, ring, users } from "./support/naive";
import { pixels, pointOf, stage } from "./support/stage";

const SCENE = "#/play?strategy=ring&servers=4&vnodes=12&keys=4000";
const LAYOUTS = [
  "#/play",
  "#/play?strategy=mod&servers=12&keys=4000&do=hot+user:7+60&do=salt+user:7+20",
  "#/play?servers=100&vnodes=150&keys=100000&copies=3&do=add&do=fail+B",
  "#/play?strategy=range&workload=events&keys=2000&do=write+200&do=recent",
  `#/play?strategy=buckets&servers=${"n".repeat(64)},west*2&do=add`,
  "#/play?strategy=directory&workload=tenants&keys=2000&cache=3&outage=1&do=isolate+giant:1",
  "#/play?strategy=magic",
  "#/compare?do=add&do=hot+user:7+60",
  "#/compare?strategies=ring:1,directory&servers=12&do=fail+C",
];

/** Counts the frames that the app asks for, and can hold them back as a hidden tab does. */
function watchFrames() {
  const request = requestAnimationFrame;
  window.frameWatch = { asked: 0, held: null, request: (callback) => request(callback) };
  window.requestAnimationFrame = (callback) => {
    frameWatch.asked++;
    return request((time) => (frameWatch.held ? frameWatch.held.push(callback) : callback(time)));
  };
}

test("50 quick clicks add 50 servers", async ({ page }) => {
  await open(page, SCENE);
  const { x, y } = await pointOf(button(page, "Add server"));
  await page.mouse.click(x, y, { clickCount: 50 });
  const names = Array.from(
    { length: 54 },
    (_, n) => (n < 26 ? "" : "AB"[Math.floor(n / 26) - 1]) + String.fromCharCode(65 + (n % 26)),
  );
  await expectStats(page, { moved: moved(users(4000), ring(names.slice(0, -1), 12), ring(names, 12)) });
  await expect.poll(async () => (await address(page)).do).toHaveLength(50);
});

test("a tab hidden in mid-move ends cleanly", async ({ page }) => {
  await page.addInitScript(watchFrames);
  await open(page, `${SCENE}&do=add`);
  await motionEnded(page);
  const end = await pixels(page);
  await press(page, "Speed 1×", "Speed 0.5×", "Play");
  await page.evaluate(() => Object.assign(frameWatch, { held: [] }));
  await page.waitForFunction(() => frameWatch.held.length, null, { polling: 20 });
  await page.evaluate(() => {
    const [now, { held }] = [performance.now.bind(performance), frameWatch];
    performance.now = () => now() + 5 * 60_000;
    frameWatch.held = null;
    for (const callback of held) callback(performance.now());
  });
  await motionEnded(page);
  expect(await pixels(page)).toBe(end);
  await expectStats(page, { keys: 4000, moved: 805 });
});

test("an idle page draws no frames", async ({ page }) => {
  await page.addInitScript(watchFrames);
  await open(page, `${SCENE}&do=hot+user:7+60&do=add`);
  await motionEnded(page);
  const asked = await page.evaluate(async () => {
    const before = frameWatch.asked;
    for (let frame = 0; frame < 20; frame++) await new Promise(frameWatch.request);
    return frameWatch.asked - before + document.getAnimations().length;
  });
  expect(asked).toBe(0);
});

test("a click restyles what it changes, and not the whole page", async ({ page, browser }) => {
  await open(page, `${SCENE}&do=add`);
  await motionEnded(page);
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await press(page, "Add server");
  await motionEnded(page);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const restyled = traceEvents.filter(({ name }) => name === "UpdateLayoutTree");
  const most = Math.max(...restyled.map(({ args }) => args.elementCount ?? 0));
  expect(most).toBeGreaterThan(0);
  expect(most).toBeLessThan(0.7 * (await page.locator("body *").count()));
});

test("the stage stays sharp and clicks land as the pixel ratio changes", async ({ page }) => {
  await open(page, "#/play?strategy=mod&servers=3&keys=4000");
  const session = await page.context().newCDPSession(page);
  for (const [lane, deviceScaleFactor] of [1.25, 2, 1].entries()) {
    // Zooming, or moving to another screen, changes the width too.
    const metrics = { width: 1280 - 20 * (lane + 1), height: 720, deviceScaleFactor, mobile: false };
    await session.send("Emulation.setDeviceMetricsOverride", metrics);
    const ratio = () =>
      stage(page)
        .locator("canvas")
        .evaluate((canvas) => canvas.width / canvas.clientWidth);
    await expect.poll(ratio).toBeCloseTo(deviceScaleFactor, 2);
    const { x, y } = await pointOf(stage(page).locator(".lane").nth(lane));
    await page.mouse.click(x, y);
    expect(modulo("ABC")(await field(page, "Key").inputValue())).toBe("ABC"[lane]);
  }
});

test("eight servers and a hot key can be read in greyscale", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const names = [..."ABCDEFGH"];
  const [before, after] = [ring(names.slice(0, -1), 12), ring(names, 12)];
  for (const theme of ["light", "dark"]) {
    await open(page, `#/play?servers=7&vnodes=12&keys=400&do=hot+user:7+30&do=add&theme=${theme}`);
    await page.addStyleTag({ content: "html { filter: grayscale(1) }" });
    const screen = await readImage(page, await page.screenshot());
    /** How far the lightest and darkest pixels of a part lie apart, out of 255. */
    const contrast = async (part) => {
      const [x, y, width, height] = Object.values(await part.boundingBox()).map(Math.round);
      const greys = Array.from({ length: (width - 4) * (height - 4) }, (_, at) =>
        shade(screen, x + 2 + (at % (width - 4)), y + 2 + Math.floor(at / (width - 4)), 1),
      );
      return Math.max(...greys) - Math.min(...greys);
    };

    // Owner: each lane has a place of its own, and a letter that stands out.
    const badges = stage(page).locator(".badge");
    await expect(badges).toHaveText(names);
    const depths = await badges.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().y));
    expect(depths).toEqual([...new Set(depths)].sort((a, b) => a - b));
    for (const badge of await badges.all()) expect(await contrast(badge)).toBeGreaterThan(110);

    // Heat: the key is named, and its server's bar is hatched.
    expect(await contrast(stage(page).locator(".note.hot", { hasText: "user:7" }))).toBeGreaterThan(110);
    const hottest = page.locator(".bars .overloaded");
    await expect(hottest.getByRole("rowheader")).toHaveText(after("user:7"));
    expect(await contrast(hottest.locator(".traffic .extra"))).toBeGreaterThan(40);

    // Movement: each giver is lettered, beside what it gave.
    const flow = page.getByRole("img", { name: /^Keys went from .* to H/ });
    for (const name of names) {
      const gave = users(400).filter((key) => before(key) === name && after(key) !== name).length;
      if (gave) await expect(flow).toContainText(RegExp(`${name}\\s*−${gave}`));
    }
  }
});

test("with reduced motion a move shows its end at once", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, SCENE);
  await press(page, "Add server");
  const first = await pixels(page);
  await motionEnded(page);
  expect(await pixels(page)).toBe(first);
});

test("the theme follows the system, the button and the link, on the canvas too", async ({ page }) => {
  const corner = () =>
    stage(page)
      .locator("canvas")
      .evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0]);
  await open(page, SCENE);
  expect(await corner()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(corner).toBeLessThan(60);
  await press(page, "Switch to the light theme");
  await expect.poll(corner).toBeGreaterThan(200);
  await page.reload();
  expect(await address(page)).toMatchObject({ theme: "light", keys: "4000" });
  await expect.poll(corner).toBeGreaterThan(200);
});

test("the keyboard alone opens a menu, uses it and returns", async ({ page }) => {
  await open(page, "#/compare?strategies=mod,ring");
  await button(page, "Add server").press("Enter");
  for (const key of ["Tab", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  expect((await address(page)).do).toEqual(["add", "hot user:10 60"]);
  await expect(page.locator("summary", { hasText: "Change" })).toBeFocused();
});

const overflow = (page) =>
  page.locator("html").evaluate((root) => ({
    x: root.scrollWidth - root.clientWidth,
    y: root.scrollHeight - root.clientHeight,
  }));

test("nothing falls below the fold of a projector", async ({ page }) => {
  await open(page);
  for (const route of LAYOUTS) {
    await editAddress(page, route);
    expect.soft(await overflow(page), route).toEqual({ x: 0, y: 0 });
    const essentials = page
      .locator(".stage, .timeline, .bars tr, .scores, .remark")
      .or(button(page, "Add server"));
    for (const part of await essentials.all()) await expect.soft(part, route).toBeInViewport({ ratio: 0.98 });
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("nothing scrolls sideways, even with a menu open", async ({ page }) => {
    await open(page);
    for (const route of LAYOUTS) {
      await editAddress(page, route);
      expect.soft((await overflow(page)).x, route).toBe(0);
    }
    for (const route of ["#/compare", "#/play"]) {
      await editAddress(page, route);
      for (const menu of ["More", "user ids", "Share"]) {
        await openMenu(page, menu);
        const { x, width } = await page.locator("details[open] .menu-panel").boundingBox();
        expect.soft([x >= 0, x + width <= 390], `${menu} in ${route}`).toEqual([true, true]);
        await page.keyboard.press("Escape");
      }
    }
  });

  test("a tap adds a server", async ({ page }) => {
    await open(page, SCENE);
    await button(page, "Add server").tap();
    expect((await byServer(page)).E).toBe(805);
  });
});
