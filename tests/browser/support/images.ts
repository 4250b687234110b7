// Decoding pictures, and comparing them.

import type { Page } from "@playwright/test";

export type Image = { data: Uint8ClampedArray | Uint8Array; width: number; height: number };

export async function readImage(page: Page, file: Buffer, type = "image/png"): Promise<Image> {
  const { address, width, height } = await page.evaluate(
    async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context?.drawImage(image, 0, 0);
      // An array of millions of numbers would be slow to hand over.
      const reader = new FileReader();
      reader.readAsDataURL(new Blob([context?.getImageData(0, 0, width, height).data ?? ""]));
      await new Promise((done) => reader.addEventListener("load", done));
      return { address: String(reader.result), width, height };
    },
    `data:${type};base64,${file.toString("base64")}`,
  );
  return { data: new Uint8ClampedArray(Buffer.from(address.split(",")[1], "base64")), width, height };
}

/** The mean of one channel over a square. */
export function shade({ data, width }: Image, x: number, y: number, side: number, channel = 1) {
  let sum = 0;
  for (let row = y; row < y + side; row++) {
    for (let column = x; column < x + side; column++) sum += data[4 * (row * width + column) + channel];
  }
  return sum / side ** 2;
}

/** The share of small squares of `inner` that differ clearly from those of `outer`, within its margin. */
export function difference(inner: Image, outer: Image, margin = 0) {
  const side = 12;
  let [squares, differing] = [0, 0];
  for (let y = 0; y + side <= inner.height; y += side) {
    for (let x = 0; x + side <= inner.width; x += side) {
      const gap = (channel: number) =>
        Math.abs(shade(inner, x, y, side, channel) - shade(outer, x + margin, y + margin, side, channel));
      squares++;
      if (!(Math.max(gap(0), gap(1), gap(2)) < 32)) differing++;
    }
  }
  return differing / squares;
}
