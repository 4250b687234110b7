// What every browser test shares. Import `test` from here, so that each one also checks the console and network.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type FrameLocator, type Locator, type Page } from "@playwright/test";

export { expect };

/** A page, a frame or a part of either. */
type Scope = Page | FrameLocator | Locator;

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
