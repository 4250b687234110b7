import { expect, open, stat, test } from "./support";

test("a typed id keeps all 64 bits in its box, its link and its figures", async ({ page }) => {
  const id = "9223372036854775805";
  await open(page, "#/lab/ids");
  const box = page.getByRole("textbox", { name: "An id to decode" });
  await box.fill(id);
  await box.press("Enter");
  await expect(page).toHaveURL(new RegExp(`[?&]id=${id}&`));
  await page.reload();
  await expect(box).toHaveValue(id);
  await expect(page.locator(".stage")).toContainText(id);
  expect(await stat(page, "id-millis")).toBe(2 ** 41 - 1);
  expect(await stat(page, "id-worker")).toBe(1023);
  expect(await stat(page, "id-sequence")).toBe(4093);
});
