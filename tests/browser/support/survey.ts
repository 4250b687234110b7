// Finds out from the running app which settings it has, and whether it is sound, so that tests cover new pages unasked.

import type { Page } from "@playwright/test";
import { editAddress, settled } from ".";

/** The routes in groups, such as all the cards. */
export function byKind(routes: string[]) {
  const kind = (route: string) => route.split("/")[1];
  return [...new Set(routes.map(kind))].map((one) => routes.filter((route) => kind(route) === one));
}

/** As `editAddress`, but the address may be the present one. */
export async function visit(page: Page, route: string) {
  const isThere = await page.evaluate((route) => new URL(route, location.href).href === location.href, route);
  await (isThere ? settled(page) : editAddress(page, route));
}

/** A page's settings, each with its choices or the two ends of its range. They are read from its refusals. */
export async function settingsOf(page: Page, route: string) {
  const refusal = async (name: string) => {
    await visit(page, `${route}?${name}=~`);
    return (await page.getByRole("alert").allTextContents()).join();
  };
  const settings: Record<string, string[]> = {};
  for (const name of (await refusal("unknown")).match(/Use (.*) or do\./)?.[1].split(", ") ?? []) {
    const message = await refusal(name);
    const range = message.match(/number from (\S+) to (\S+)\./)?.slice(1);
    const choices = message.match(/is not one of (.*)\./)?.[1].split(", ");
    const states = message.includes("neither 0 nor 1") ? ["0", "1"] : [];
    settings[name] = range?.map((end) => end.replaceAll(",", "")) ?? choices ?? states;
  }
  return settings;
}

/** Call before opening the app. Gives a way to reach its WebAssembly memory, which can grow but never shrink. */
export async function watchMemory(page: Page) {
  await page.addInitScript(() => {
    WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
      async apply(real, _, given) {
        const made = await Reflect.apply(real, WebAssembly, given);
        Reflect.set(window, "wasmExports", (made.instance ?? made).exports);
        return made;
      },
    });
  });
  return {
    megabytes: () => page.evaluate(() => Reflect.get(window, "wasmExports").memory.buffer.byteLength / 1e6),
    /** How many elements, closures and other objects of the page the app is holding. */
    handles: () =>
      page.evaluate(() => {
        const table: WebAssembly.Table = Reflect.get(window, "wasmExports").__wbindgen_externrefs;
        return Array.from({ length: table.length }, (_, slot) => table.get(slot)).filter(Boolean).length;
      }),
  };
}

/** What is wrong with the page on show, if anything. */
export const flaw = (page: Page) =>
  page.evaluate(() => {
    const main = document.querySelector("main");
    if (!main || (main.ariaBusy !== "true" && !main.textContent?.trim())) {
      return `The page is blank: ${document.querySelector("#app, .start-up")?.textContent?.slice(0, 200)}`;
    }
    return document.getElementById("app")?.innerHTML.match(/.{0,120}(NaN|\binf\b).{0,40}/)?.[0];
  });

/** Repeatable random choices. */
export function chance(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const share = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return { share, pick: <T>(options: readonly T[]) => options[Math.floor(share() * options.length)] };
}
