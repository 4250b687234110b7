// The built file runs wherever a class may put it, keeps to itself, and explains when it cannot start.

import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { test as base, builtFile, expect, open, settled } from "./support";

const app = () => readFileSync(builtFile, "utf8");

const test = base.extend({
  /** Saves a page in a folder with a space in its name, and gives its address. */
  save: async ({ watch }, use, info) => {
    await mkdir(info.outputPath("week 3"), { recursive: true });
    await use((html) => {
      const file = info.outputPath("week 3", "shard lab.html");
      writeFileSync(file, html);
      watch.allowed.add(pathToFileURL(file).href);
      return pathToFileURL(file).href;
    });
  },

  /** A course's web site on loopback, which notes every request that it gets. */
  site: async ({ watch }, use) => {
    const pages = {
      "/course/week3/": app(),
      "/embed": `<!doctype html><link rel="icon" href="data:,">
        <iframe sandbox="allow-scripts" src="/course/week3/" width="1200" height="680"></iframe>`,
    };
    const requests = [];
    const server = createServer(({ url }, response) => {
      requests.push(url);
      response.writeHead(url in pages ? 200 : 404, { "content-type": "text/html" }).end(pages[url]);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const origin = `http://127.0.0.1:${server.address().port}`;
    for (const path of Object.keys(pages)) watch.allowed.add(origin + path);
    await use({ origin, requests });
    server.close().closeAllConnections();
  },
});

async function expectRunning(scope) {
  await settled(scope);
  await expect(scope.locator("h1").first()).toBeAttached();
  await expect(scope.locator("#app .start-up, #app noscript")).toHaveCount(0);
}

test("runs offline from a folder with a space in its name", async ({ page, context, save }) => {
  await context.setOffline(true);
  await page.goto(save(app()));
  await expectRunning(page);
});

test("runs under a sub-path, with one request", async ({ page, site }) => {
  await page.goto(`${site.origin}/course/week3/`);
  await expectRunning(page);
  expect(site.requests).toEqual(["/course/week3/"]);
});

test("runs in a sandboxed frame", async ({ page, site }) => {
  await page.goto(`${site.origin}/embed`);
  await expectRunning(page.frameLocator("iframe"));
  expect(site.requests).toEqual(["/embed", "/course/week3/"]);
});

test("runs with a block of data added, as in a copy for class", async ({ page, save }) => {
  const block = '<script type="application/json">{"lessons":[]}</script>';
  await page.goto(save(app().replace("</head>", `${block}</head>`)));
  await expectRunning(page);
});

test.describe("the content security policy", () => {
  test("stops requests, even to the page's own address", async ({ page, site, watch }) => {
    await page.goto(`${site.origin}/course/week3/`);
    await settled(page);
    await expect(page.evaluate(() => fetch("./"))).rejects.toThrow("Failed to fetch");
    await expect(page.evaluate(() => Object.assign(new Image(), { src: "./" }).decode())).rejects.toThrow();
    expect(site.requests).toEqual(["/course/week3/"]);
    expect(watch.problems.splice(0).join()).toMatch(/connect-src.*img-src/s);
  });

  test("stops whatever planted markup could load, send or run", async ({ page, site, watch }) => {
    await page.goto(`${site.origin}/course/week3/`);
    await settled(page);
    await page.evaluate(() => {
      window.broken = new Set();
      addEventListener("securitypolicyviolation", (event) => broken.add(event.effectiveDirective));
      const markup = `<base href="/a/"><link rel="stylesheet" href="/b"><iframe src="/c"></iframe>
        <audio src="/d" autoplay></audio><form action="/e"><button id="send" onclick="window.ran = true">`;
      document.body.insertAdjacentHTML("beforeend", markup);
      document.getElementById("send").click();
      navigator.sendBeacon("/f");
    });
    const rules = "base-uri connect-src form-action frame-src media-src script-src-attr style-src-elem";
    await expect.poll(() => page.evaluate(() => [...broken].sort().join(" "))).toBe(rules);
    expect([site.requests, await page.evaluate(() => window.ran)]).toEqual([["/course/week3/"], undefined]);
    await page.close();
    expect(watch.problems.splice(0).filter((problem) => !problem.startsWith("Console"))).toEqual([]);
  });

  test("stops any script but the loader", async ({ page, save, watch }) => {
    await page.goto(save(app().replace("</head>", "<script>window.ran = true</script></head>")));
    await expectRunning(page);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    expect(watch.problems.splice(0)).toEqual([expect.stringContaining("script-src")]);
  });

  test("allows style attributes and the icon", async ({ page }) => {
    await open(page);
    await page.evaluate(() => document.body.setAttribute("style", "order: 7"));
    await expect(page.locator("body")).toHaveCSS("order", "7");
    const src = await page.locator("link[rel=icon]").getAttribute("href");
    await page.evaluate((src) => Object.assign(new Image(), { src }).decode(), src);
  });

  test("allows downloads made in the page", async ({ page }) => {
    await open(page);
    const download = page.waitForEvent("download");
    await page.evaluate(() => {
      const href = URL.createObjectURL(new Blob(["key,server"]));
      Object.assign(document.createElement("a"), { href, download: "placement.csv" }).click();
    });
    expect(readFileSync(await (await download).path(), "utf8")).toBe("key,server");
  });
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });

  test("says that it needs them", async ({ page, save }) => {
    await page.goto(save(app()));
    await expect(page.locator("noscript p")).toBeInViewport();
    expect(await page.locator("body").innerText()).toMatch(/^Shardlab needs JavaScript\.[^\n]*$/);
  });
});

for (const feature of ["WebAssembly", "DecompressionStream"]) {
  test(`says that it needs ${feature}`, async ({ page, save }) => {
    await page.addInitScript((name) => delete window[name], feature);
    await page.goto(save(app()));
    await expect(page.getByRole("alert")).toContainText(`Shardlab needs ${feature}`);
    await expect(page.getByRole("alert")).toBeInViewport();
  });
}

test("says so when the file is damaged", async ({ page, save, watch }) => {
  await page.goto(save(app().replace(/(id="wasm"[^>]*>.{400}).{400}/, "$1")));
  await expect(page.getByRole("alert")).toContainText("This copy may be damaged");
  await expect.poll(() => watch.problems.splice(0)).toEqual([expect.stringContaining("Page error")]);
});

test("gives advice when the file is cut short before its loader", async ({ page, save }) => {
  await page.goto(save(app().slice(0, app().indexOf('id="wasm"') + 1000)));
  await expect(page.getByText("If nothing happens")).toBeVisible();
});
