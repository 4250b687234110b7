// Every page of the app, found by following its own links, so that a new one is tested without being listed.

import type { Page } from "@playwright/test";
import { editAddress, open } from ".";

const linked = (page: Page, selector: string) =>
  page
    .locator(selector)
    .evaluateAll((all) => all.map((one) => one.getAttribute("href")?.split("?")[0] ?? ""));

/** The header's pages and those that they link to. */
export async function allRoutes(page: Page) {
  await open(page);
  const routes = new Set<string>();
  for (const tab of await linked(page, ".top nav a")) {
    await editAddress(page, `${tab}?present=0`);
    for (const route of [tab, ...(await linked(page, "main a[href^='#/']"))]) routes.add(route);
  }
  return [...routes];
}

/** As `allRoutes`, but cards are many and alike, so only the first is given. */
export async function everyRoute(page: Page) {
  const routes = await allRoutes(page);
  const cards = routes.filter((route) => route.startsWith("#/card/"));
  return routes.filter((route) => !cards.slice(1).includes(route));
}
