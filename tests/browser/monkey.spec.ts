// Random use breaks nothing, and long use leaks nothing. MONKEY_STEPS and MONKEY_SEED choose another run.

import { expect, test } from "./support";
import { monkey } from "./support/monkey";
import { allRoutes } from "./support/pages";
import { byKind, flaw, visit, watchMemory } from "./support/survey";

const STEPS = Number(process.env.MONKEY_STEPS ?? 300);
const SEED = Number(process.env.MONKEY_SEED ?? 1);

/** What the page holds on to once it is back at its first scene.
 * Nodes are not counted, since the browser itself keeps old pages whose fields have been typed in. */
async function held(page, memory) {
  await page.setViewportSize({ width: 1280, height: 720 });
  await visit(page, "#/labs?present=0&embed=0");
  await visit(page, "#/play?keys=30");
  const session = await page.context().newCDPSession(page);
  for (let pass = 0; pass < 3; pass++) await session.send("HeapProfiler.collectGarbage");
  const { jsEventListeners: listeners } = await session.send("Memory.getDOMCounters");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  await session.detach();
  return { handles: await memory.handles(), listeners, scriptMegabytes: usedSize / 1e6 };
}

async function expectNoGrowth(page, memory, before) {
  const after = await held(page, memory);
  const context = JSON.stringify({ before, after });
  expect(after.handles, context).toBeLessThan(before.handles + 500);
  expect(after.listeners, context).toBeLessThan(before.listeners + 100);
  expect(after.scriptMegabytes, context).toBeLessThan(before.scriptMegabytes + 15);
  return after;
}

test(`${STEPS} random moves from seed ${SEED} break nothing`, async ({ page, watch }) => {
  test.setTimeout(90_000 + STEPS * 1000);
  page.on("popup", (popup) => popup.close());
  page.on("filechooser", () => {});
  const memory = await watchMemory(page);
  const routes = await allRoutes(page);
  expect(routes).toEqual(expect.arrayContaining(["#/compare", "#/lab/fanout", "#/deck/glossary"]));
  const [before, move, trail] = [await held(page, memory), monkey(page, routes, SEED), []];

  // Outside a step, Playwright searches all earlier calls at each new one.
  await test.step("moves", async () => {
    for (let step = 1; step <= STEPS; step++) {
      trail.push(
        `${step}. ${page
          .url()
          .replace(/^[^#]*/, "")
          .slice(0, 600)}\n    ${await move()}`,
      );
      // Long work is left running, so that the next move interrupts it.
      await page
        .waitForFunction(() => !document.querySelector("main[aria-busy=true]"), null, { timeout: 700 })
        .catch(() => {});
      const faults = [await flaw(page), ...watch.problems].filter(Boolean);
      if (faults.length > 0) expect(faults, trail.slice(-12).join("\n")).toEqual([]);
      if (step % 1000 === 0)
        console.log(step, await expectNoGrowth(page, memory, before), await memory.megabytes());
    }
  });
  await expectNoGrowth(page, memory, before);
  expect(await memory.megabytes()).toBeLessThan(1000);
});

test("touring each kind of page again and again takes no more memory", async ({ page }) => {
  const laps = Math.ceil(STEPS / 100);
  test.setTimeout(90_000 + laps * 20_000);
  const memory = await watchMemory(page);
  const routes = byKind(await allRoutes(page)).map((kind) => kind[0]);
  const tour = async (laps) => {
    for (const route of Array(laps).fill(routes).flat()) await visit(page, route);
  };
  await tour(2);
  const [before, megabytes] = [await held(page, memory), await memory.megabytes()];
  await tour(laps);
  const after = await expectNoGrowth(page, memory, before);
  expect(after.listeners).toBeLessThanOrEqual(before.listeners);
  expect(after.handles, "fewer than one more a lap").toBeLessThan(before.handles + laps);
  // The allocator may need a little more room when jobs overlap differently.
  expect(await memory.megabytes()).toBeLessThan(megabytes + 4);
});
