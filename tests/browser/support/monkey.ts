// A user with no plan: each move is one random click, drag, key, file or edit of the address.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { drag } from "./stage";
import { byKind, chance, settingsOf } from "./survey";

const KEYS =
  `Tab Tab Shift+Tab Enter Enter Space Space Escape ArrowLeft ArrowRight ArrowUp ArrowDown PageUp PageDown
  PageDown Home End Backspace Delete 1 2 3 4 . b f n u ? Control+z Control+Shift+z`.split(/\s+/);

const VALUES = [
  ..."0 1 2 3 7 13 64 1000 0.5 0.001 -1 1e9 nan Infinity 4294967296 A B D east,west*2 user:1 50% é热😀 <b>".split(
    " ",
  ),
  ...["", " ", "a".repeat(300)],
];

/** `#` stands for a number, `S` for a server and `K` for a key. */
const ACTIONS =
  `add,add,add S,remove S,fail S,recover S,weight S #,hot K #,salt K #,cool K,pin K S,write #,scan K #,recent,
split K S,merge K,slide K up,slide K down,bucket # S,tenant K S,isolate K,subkey K #`.split(/,\s*/);

const SCREENS = [
  { width: 1280, height: 720 },
  { width: 1280, height: 720 },
  { width: 390, height: 844 },
  { width: 800, height: 300 },
];

const DATA = join(import.meta.dirname, "../../data");
const FILES = ["keys", "anki", "lessons", "progress"].flatMap((folder) =>
  readdirSync(join(DATA, folder)).map((name) => ({ name, buffer: readFileSync(join(DATA, folder, name)) })),
);

/** Gives a function that makes one move, and says what it was. */
export function monkey(page: Page, routes: string[], seed: number) {
  const { pick, share } = chance(seed);
  const known = new Map<string, Record<string, string[]>>();
  const go = async (route: string) => {
    await page.evaluate((route) => location.assign(route), route);
    return route;
  };

  /** Scrolls to one of the matches that a user could reach, and gives it with a point on it. */
  async function find(selector: string) {
    const found = await page.evaluateHandle(
      ([selector, which]) => {
        const scope = document.querySelector(":modal") ?? document;
        const all = [...scope.querySelectorAll(selector)].filter((one) => one.checkVisibility());
        const one = all[Math.floor(which * all.length)];
        one?.scrollIntoView({ block: "nearest", behavior: "instant" });
        return one ?? document.body;
      },
      [selector, share()] as const,
    );
    const { box, name } = await found.evaluate((one) => ({
      box: one.getBoundingClientRect().toJSON(),
      name: `${one.tagName} ${(one.ariaLabel ?? one.textContent)?.slice(0, 40)}`,
    }));
    // A handle would keep its element alive, which would look like a leak.
    await found.dispose();
    const within = () => 0.05 + 0.9 * share();
    return { name, point: () => ({ x: box.x + box.width * within(), y: box.y + box.height * within() }) };
  }

  async function click(selector: string) {
    const { name, point } = await find(selector);
    const { x, y } = point();
    await page.mouse.click(x, y, { clickCount: pick([1, 1, 1, 1, 2]) });
    return name;
  }

  async function editLink() {
    const [route, query] = (await page.evaluate(() => location.hash)).split("?");
    if (!known.has(route) && routes.includes(route)) known.set(route, await settingsOf(page, route));
    const [settings, pairs] = [known.get(route) ?? {}, new URLSearchParams(query)];
    const name = pick([...Object.keys(settings), ...pairs.keys(), "at", "step", "present", "embed", "topic"]);
    // The largest scenes are slow, and `scripts/stress` tries them.
    const ends = (settings[name] ?? []).filter((value) => !(Number(value) > 100_000));
    const words: Record<string, string[]> = {
      "#": ["0", "1", "2", "30", "99", "1000"],
      S: [..."ABCDE"],
      K: ["user:1", "user:2", "user:29", "user", "new key", "热"],
    };
    pick([
      () => pairs.set(name, pick(ends) ?? pick(VALUES)),
      () => pairs.set(name, pick(ends) ?? "1"),
      () => pairs.set(name, pick(VALUES)),
      () => pairs.delete(name),
      () =>
        pairs.append(
          "do",
          pick(ACTIONS).replace(/[#SK]/g, (kind) => pick(words[kind])),
        ),
    ])();
    const link = `${route || "#/play"}?${pairs}`;
    return go(share() < 0.05 ? link.slice(0, 2 + share() * link.length) : link);
  }

  const moves: [weight: number, name: string, () => Promise<unknown>][] = [
    [40, "click", () => click("main :is(button:enabled, summary, input:not([type=file]), [tabindex])")],
    [8, "click", () => click('button:enabled, summary, a[href^="#"]')],
    [6, "click", () => click(".stage, .stage svg *")],
    [14, "edit", editLink],
    [4, "go", () => go(pick(pick(byKind(routes))))],
    [2, "go", () => go(pick(routes.filter((route) => !route.startsWith("#/card/"))))],
    [
      14,
      "press",
      async () => {
        const key = pick(KEYS);
        await page.keyboard.press(key);
        return key;
      },
    ],
    [
      5,
      "drag",
      async () => {
        const { name, point } = await find(".stage, input[type=range]");
        await drag(page, point(), point());
        return name;
      },
    ],
    [
      6,
      "type",
      async () => {
        const [name, text] = [
          await click("input:not([type]), [type=text], [type=search], [type=number], textarea"),
          pick(VALUES),
        ];
        await page.keyboard.press("Control+a");
        await page.keyboard.insertText(text);
        await page.keyboard.press("Enter");
        return `${text} in ${name}`;
      },
    ],
    [
      4,
      "choose",
      () =>
        page.locator("select option").evaluateAll((options: HTMLOptionElement[], which) => {
          const option = options[Math.floor(which * options.length)];
          if (option) option.selected = true;
          option?.closest("select")?.dispatchEvent(new Event("change", { bubbles: true }));
          return option?.value;
        }, share()),
    ],
    [
      2,
      "load",
      async () => {
        const [input, file] = [pick(await page.locator("input[type=file]").all()), pick(FILES)];
        // The field may go away first, as the last move takes effect.
        await input?.setInputFiles({ ...file, mimeType: "text/plain" }, { timeout: 2000 }).catch(() => {});
        return file.name;
      },
    ],
    [2, "back", () => page.evaluate(() => Reflect.get(window, "navigation").canGoBack && history.back())],
    [
      1,
      "resize",
      async () => {
        await page.evaluate(() => document.fullscreenElement && document.exitFullscreen());
        await page.setViewportSize(pick(SCREENS));
        return page.viewportSize()?.width;
      },
    ],
  ];
  const weighted = moves.flatMap((move) => Array(move[0]).fill(move) as (typeof move)[]);
  return async () => {
    const [, name, move] = pick(weighted);
    return `${name} ${await move()}`;
  };
}
