// A link or file from a stranger cannot change what is saved, hold the tab or put markup in the page.

import { button, expect, expectStats, open, settled, test } from "./support";
import { exported, importCards, review } from "./support/deck";
import { allRoutes } from "./support/pages";
import { byKind, flaw, settingsOf, visit } from "./support/survey";

const MARKUP = `"'></text></svg><img src=x class=planted><i class=planted>`;
const encoded = encodeURIComponent(MARKUP);

async function expectText(page, route) {
  await visit(page, route);
  expect([await page.locator(".planted").count(), await flaw(page)], route).toEqual([0, undefined]);
}

test("no link changes saved progress", async ({ page }) => {
  await review(page, "ring-rule");
  await open(page, "#/deck");
  await importCards(page, "A shard?\tA part.\n");
  const saved = async () => {
    await open(page, "#/deck");
    return [await exported(page, "Export progress"), await page.evaluate(() => ({ ...localStorage }))];
  };
  const [routes, before] = [await allRoutes(page), await saved()];
  const few = routes.filter((route) => !/^#\/(card|lab)\//.test(route));
  for (const route of new Set([...few, ...byKind(routes).map((kind) => kind[0])])) {
    for (const query of ["", "?at=end&theme=dark", "?step=2&answer=1", "?topic=real-systems", "?do=add"]) {
      await visit(page, route + query);
    }
  }
  expect(await saved()).toEqual(before);
});

test("the heaviest link leaves the tab free to cancel it", async ({ page }) => {
  await open(page, "#/play?keys=7");
  // At full speed, some of these are done before a click can land.
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 8 });
  const actions = "&do=remove+A&do=add+A".repeat(500);
  for (const strategy of ["rendezvous", "bounded", "maglev", "range"]) {
    const settings = `strategy=${strategy}&servers=1000&vnodes=1000&buckets=65521&keys=10000000`;
    await page.evaluate((route) => location.assign(route), `#/play?${settings}${actions}`);
    await button(page, "Cancel").click();
    await expectStats(page, { keys: 7 });
  }
});

test("markup in a route, a setting or an action stays text on every kind of page", async ({ page }) => {
  for (const [route] of byKind(await allRoutes(page))) {
    const names = [...Object.keys(await settingsOf(page, route)), "do", "step", "topic", encoded];
    for (const name of names) await expectText(page, `${route}?${name}=${encoded}`);
    await expectText(page, `#/${route.split("/")[1]}/${encoded}`);
  }
});

test("markup in a key or tenant stays text on every stage and panel", async ({ page }) => {
  await open(page);
  const { strategy: strategies } = await settingsOf(page, "#/play");
  const actions = ["split K B", "isolate K", "hot K 40", "pin K A", "salt K 2", "scan K 3"];
  const query = actions.map((action) => `&do=${action.replaceAll(" ", "+").replace("K", encoded)}`).join("");
  for (const strategy of strategies) {
    await expectText(page, `#/play?strategy=${strategy}&keys=8${query}`);
    await expect(page.locator("main")).toContainText(MARKUP.slice(0, 8));
    for (const tab of await page.getByRole("group", { name: "A closer look" }).getByRole("button").all()) {
      await tab.dispatchEvent("click");
      await settled(page);
      expect(await page.locator(".planted").count(), strategy).toBe(0);
    }
  }
  await expectText(page, `#/compare?strategies=ring,range,directory&keys=8${query}`);
});
