import { expect, open, settled, stat, test } from "./support";

/** Each lab's count of failures, and the controls that fix it. */
const LABS = {
  cutover: ["lost-writes", "fence", "reject"],
  "dual-write": ["diverged-rows", "rule"],
  "unique-email": ["duplicates", "method"],
  saga: ["stranded", "compensate"],
  index: ["missed-reads", "mode"],
  failover: ["lost-writes", "ack", "promote"],
};

const button = (page, name) => page.getByRole("button", { name, exact: true });
const title = (page) => page.getByRole("heading", { level: 1 });

/** Tabs to a control and presses a key there, as someone with no pointer would. */
async function press(page, target, key = "Enter") {
  await target.waitFor();
  for (let tabs = 0; !(await target.evaluate((one) => one === document.activeElement)); tabs++) {
    expect(tabs, "the control can be reached by Tab").toBeLessThan(120);
    const isAhead = await target.evaluate((one) => document.activeElement.compareDocumentPosition(one) & 4);
    await page.keyboard.press(isAhead ? "Tab" : "Shift+Tab");
  }
  await page.keyboard.press(key);
  await settled(page);
}

test.beforeEach(({ page }) => page.emulateMedia({ reducedMotion: "reduce" }));

for (const [lab, [failures, ...fixes]] of Object.entries(LABS)) {
  test(`${lab} is broken, fixed and searched by keyboard alone`, async ({ page }) => {
    test.setTimeout(120_000);
    await open(page, `#/lab/${lab}?at=end`);
    expect(await stat(page, failures)).toBeGreaterThan(0);
    await press(page, page.getByRole("button", { name: /^Go to failure/ }).last());
    await expect(page.locator(".caption strong")).toBeVisible();

    await press(page, button(page, "Be the network"));
    const hint = page.getByRole("button", { name: /^Hint/ });
    while ((await stat(page, failures)) === 0) await press(page, hint);
    await expect(page.locator(".checks .broken")).toHaveCount(1);
    await expect(page.locator(".told li").last().locator("strong")).toBeVisible();

    for (const fix of fixes) {
      const control = page
        .locator(`[data-setting=${fix}]`)
        .locator("input, select, [aria-pressed=false]")
        .first();
      const key = { INPUT: "Space", SELECT: "End" }[await control.evaluate((one) => one.tagName)];
      await press(page, control, key);
    }
    await expect(title(page)).toContainText("The fix");
    await expect(page.getByRole("alert")).toHaveCount(0);
    await expect(page.locator(".checks .broken")).toHaveCount(0);
    await press(page, button(page, "Find the bug"));
    await expect(title(page)).toContainText("No order breaks a promise");
  });
}

test("acting in the past forks a run, and the run is a link", async ({ page }) => {
  await open(page, "#/lab/unique-email?way=hand");
  const steps = ["Client 1's check reaches B", "Client 1's insert reaches A"];
  for (const step of steps) await button(page, step).click();
  await page.getByRole("list", { name: "Steps" }).getByText("check 1").click();
  await button(page, "Client 2's check reaches A").click();
  // A message can be picked on the picture too.
  await page.locator(".message", { hasText: "insert 2" }).click({ force: true });
  await button(page, steps[1]).click();
  await expect(page).toHaveURL(/do=check\+1&do=check\+2&do=insert\+2&do=insert\+1$/);
  await page.reload();
  expect(await stat(page, "duplicates")).toBe(1);
});

test("promises follow the playhead, step by step, and a red mark leads to its moment", async ({ page }) => {
  await open(page, "#/lab/cutover?at=end");
  await page.getByLabel("Timeline").fill("-1");
  await expect(page.locator(".checks .broken")).toHaveCount(0);
  while ((await page.locator(".checks .broken").count()) === 0) await button(page, "Next step").click();
  await expect(page.locator(".caption")).toContainText("The map flips");
  await page.getByLabel("Timeline").fill("0");
  await page.locator(".tag.fatal").last().click({ force: true });
  await expect(page.locator(".caption")).toContainText(/sent by an old map.*then lost/);
});

test("a node can be crashed, and a migration driven, while watching", async ({ page }) => {
  await open(page, "#/lab/saga?method=2pc&at=end");
  await page.getByLabel("Timeline").fill("-0.05");
  await button(page, "Crash Shop").click();
  await expect(page).toHaveURL(/do=crash\+Shop\+\d+$/);

  await open(page, "#/lab/dual-write?rule=tombstones&drive=1&at=end");
  for (const step of [1, 2, 3, 4, 5, 6])
    await page.getByRole("button", { name: new RegExp(`^${step}\\. `) }).click();
  await expect(button(page, "Drop the old rows")).toBeVisible();
  await button(page, "Roll back").click();
  await expect(title(page)).toContainText("The rollback came too late");
});

test("a link with an impossible step names it, and shows the run up to there", async ({ page }) => {
  await open(page, "#/lab/cutover?way=hand&do=copy&do=snapshot&do=flip&do=close");
  await expect(page.getByRole("alert")).toContainText("Step 3, “flip”");
  await expect(page.locator(".told li")).toHaveCount(2);
  await button(page, "A closes its log").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page).toHaveURL(/do=copy&do=snapshot&do=close$/);
});

test("a large search shows progress and can be cancelled", async ({ page }) => {
  await open(page, "#/lab/cutover?way=search&fence=1&reject=1");
  const states = await stat(page, "states");
  await page.getByRole("slider", { name: "Clients" }).press("End");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await settled(page);
  expect(await stat(page, "states")).toBe(states);
});
