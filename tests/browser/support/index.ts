// What every browser test shares. Import `test` from here, so that each one also checks the console and network.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type FrameLocator, type Locator, type Page } from "@playwright/test";

export { expect };

/** A page, a frame or a part of either. */
export type Scope = Page | FrameLocator | Locator;

export const builtFile = resolve(
  process.env.SHARDLAB_HTML ?? `${import.meta.dirname}/../../../dist/index.html`,
);

const withoutFragment = (address: string) => address.replace(/#.*/s, "");

type Watch = {
  /** The addresses that the test may load. Any other request is blocked and fails it. */
  allowed: Set<string>;
  /** Errors and stray requests so far. A test that expects some takes them out with `splice(0)`. */
  problems: string[];
};

export const test = base.extend<{ watch: Watch }>({
  watch: [
    async ({ context }, use) => {
      const watch: Watch = { allowed: new Set([pathToFileURL(builtFile).href]), problems: [] };
      context.on("weberror", (event) => watch.problems.push(`Page error: ${event.error().message}`));
      context.on("console", (message) => {
        if (message.type() === "error") watch.problems.push(`Console error: ${message.text()}`);
      });
      await context.route(
        (url) => !["blob:", "data:"].includes(url.protocol) && !watch.allowed.has(withoutFragment(url.href)),
        (route) => {
          watch.problems.push(`Request: ${route.request().url()}`);
          return route.abort();
        },
      );
      await use(watch);
      expect(watch.problems, "no errors and no requests to other addresses").toEqual([]);
    },
    { auto: true },
  ],
});

/** Loads the app afresh from `file://` at a route such as `#/play?servers=4`, and waits for its figures. */
export async function open(page: Page, route = "") {
  // A change of fragment alone would keep the running app, and its old figures would look settled.
  if (page.url() !== "about:blank") await page.goto("about:blank");
  await page.goto(pathToFileURL(builtFile).href + route);
  await settled(page);
}

/** Waits until no figure is being computed. */
export async function settled(scope: Page | FrameLocator) {
  await scope.locator("main[aria-busy=false]").waitFor({ state: "attached" });
}

/** The places where the named figure is shown. It matches nothing while figures are being computed. */
export function figure(scope: Scope, name: string) {
  // Playwright's CSS cannot look above the scope, which may lie inside `main`.
  return scope.locator(`//data[@data-stat="${name}"][ancestor::main[@aria-busy="false"]]`);
}

/** The figure's unrounded value where it is first shown. After a click, read it with `expect.poll`. */
export async function stat(scope: Scope, name: string) {
  return Number(await figure(scope, name).first().getAttribute("value"));
}

/** All the figure's unrounded values, in page order. */
export async function stats(scope: Scope, name: string) {
  const shown = figure(scope, name);
  await shown.first().waitFor({ state: "attached" });
  return shown.evaluateAll((all) => all.map((one) => Number(one.getAttribute("value"))));
}

/** Expects figures by name, waiting for them if a click has only just been made. */
export async function expectStats(scope: Scope, expected: Record<string, unknown>) {
  const read = async (name: string) => [name, await stat(scope, name)];
  await expect
    .poll(async () => Object.fromEntries(await Promise.all(Object.keys(expected).map(read))))
    .toEqual(expected);
}

/** A figure for each server that shows it. Fails if one shows it twice. */
export async function byServer(scope: Scope, name = "server-keys") {
  const shown = figure(scope, name);
  await shown.first().waitFor({ state: "attached" });
  const pairs = await shown.evaluateAll((all) =>
    all.map((one) => [one.getAttribute("data-server"), Number(one.getAttribute("value"))]),
  );
  const figures: Record<string, number> = Object.fromEntries(pairs);
  expect(Object.keys(figures), `${name} once for each server`).toHaveLength(pairs.length);
  return figures;
}

export const button = (scope: Scope, name: string | RegExp) =>
  scope.getByRole("button", { name, exact: true });
export const field = (scope: Scope, name: string | RegExp) => scope.getByLabel(name, { exact: true });
export const headline = (page: Page) => page.locator(".headline");

/** Clicks buttons in turn, waiting for the figures after each. */
export async function press(page: Page, ...names: (string | RegExp)[]) {
  for (const name of names) {
    await button(page, name).click();
    await settled(page);
  }
}

/** Types into a field and presses Enter. */
export async function enter(page: Page, name: string, text: string) {
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
  await settled(page);
}

/** Opens a `<details>` menu by the text on it. */
export const openMenu = (page: Page, text: string | RegExp) =>
  page.locator("summary", { hasText: text }).click();

/** Chooses a file that holds this text. */
export const loadKeys = (page: Page, text: string) =>
  field(page, "Load keys").setInputFiles({
    name: "keys.csv",
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });

/** The text that "Export placement" saves. */
export async function exported(page: Page) {
  await page.locator(".keys > summary").click();
  const download = page.waitForEvent("download");
  await button(page, "Export placement").click();
  expect((await download).suggestedFilename()).toBe("placement.csv");
  return readFileSync(await (await download).path(), "utf8");
}

/** The settings in the address bar, with `do` as a list. */
export async function address(page: Page) {
  await settled(page);
  const query = new URLSearchParams(await page.evaluate(() => location.hash.replace(/^[^?]*/, "")));
  return { ...Object.fromEntries(query), do: query.getAll("do") };
}

/** Changes the address of the running app, as typing in the address bar does. */
export async function editAddress(page: Page, route: string) {
  await page.evaluate((route) => {
    location.hash = route;
    return new Promise((done) => addEventListener("hashchange", () => setTimeout(done), { once: true }));
  }, route);
  await settled(page);
}

/** Waits for the timeline's motion to end. */
export const motionEnded = (page: Page) => expect(button(page, "Pause")).toHaveCount(0);
