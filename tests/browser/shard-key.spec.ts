import { expect, open, test } from "./support";

test("clicks in the picture re-key a table and choose a query, whose substitute mends it", async ({
  page,
}) => {
  const clickOn = async (words) => {
    const box = await page.locator(".stage text", { hasText: words }).boundingBox();
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  };
  const headline = page.getByRole("heading", { level: 1 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, "#/lab/shard-key");
  await clickOn("Orders by order id");
  await expect(headline).toContainText("Orders by user id: many values");
  await clickOn("Order by its id");
  await expect(headline).toContainText("touches 8 of 8 shards");
  await page.getByRole("switch", { name: "Put the bucket in the id" }).click();
  await expect(headline).toContainText("touches 1 of 8 shards");
});
