// Pointing at a stage, and reading its pixels.

import type { FrameLocator, Locator, Page } from "@playwright/test";

type Point = { x: number; y: number };

export const stage = (page: Page | FrameLocator) => page.locator(".stage").first();

/** A point of an element, given as shares of its width and height. */
export async function pointOf(element: Locator, across = 0.5, down = 0.5): Promise<Point> {
  const box = await element.boundingBox();
  if (!box) throw new Error(`${element} is not on show`);
  return { x: box.x + box.width * across, y: box.y + box.height * down };
}

/** Drags with the mouse. `midway` runs before the button is let go. */
export async function drag(page: Page, from: Point, to: Point, midway?: () => Promise<unknown>) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await midway?.();
  await page.mouse.up();
}

/** Drags with a finger, through the browser's own gesture handling, so that it may scroll instead. */
export async function swipe(page: Page, from: Point, to: Point) {
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  for (const share of [0.25, 0.5, 0.75, 1]) {
    const point = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** A checksum of what the first canvas shows. */
export function pixels(page: Page) {
  return stage(page)
    .locator("canvas")
    .evaluate((canvas: HTMLCanvasElement) => {
      const bytes = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      return [...new Uint32Array(new Uint8Array(bytes).buffer)].reduce(
        (sum, pixel) => (Math.imul(sum, 31) + pixel) | 0,
        0,
      );
    });
}
