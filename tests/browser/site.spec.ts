// The published site can be installed, reopens offline, takes up new releases and reaches no other origin.

import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSite } from "../../scripts/site/build.js";
import { test as base, builtFile, expect, expectStats, open, settled } from "./support";
import { exported } from "./support/deck";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
};
const FILES = ["", "index.html", "worker.js", "manifest.json", "icon-192.png", "icon-512.png"];
const SCENE = "#/play?servers=4&vnodes=12&keys=4000&do=add";

const test = base.extend({
  /** Serves the site on loopback as GitHub Pages would: under a path, to be cached for ten minutes. */
  site: async ({ watch }, use, info) => {
    const folder = info.outputPath("site");
    const publish = (title) =>
      buildSite(
        readFileSync(builtFile, "utf8").replace("<title>", `<title data-release="${title}">`),
        folder,
      );
    const site = { publish, state: "up", requests: [], address: "" };
    const server = createServer(async ({ url, socket }, response) => {
      site.requests.push(url);
      if (site.state === "down") socket.destroy();
      if (site.state !== "up") return;
      const name = url.endsWith("/") ? "index.html" : basename(url);
      response.writeHead(200, { "content-type": TYPES[extname(name)], "cache-control": "max-age=600" });
      response.end(await readFile(join(folder, name)));
    });
    publish("first");
    await once(server.listen(0, "127.0.0.1"), "listening");
    site.address = `http://127.0.0.1:${server.address().port}/shardlab/`;
    for (const name of FILES) watch.allowed.add(site.address + name);
    await use(site);
    server.close().closeAllConnections();
  },
});

/** Opens the site afresh, and gives the release that it shows. */
async function call(page, address) {
  await page.goto("about:blank");
  await page.goto(address + SCENE);
  await settled(page);
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));
  await expectStats(page, { moved: 805 });
  return page.locator("head title").getAttribute("data-release");
}

test("after one visit it opens with a dead or a silent network", async ({ page, site }) => {
  await call(page, site.address);
  site.state = "down";
  expect(await call(page, site.address)).toBe("first");
  expect(await call(page, `${site.address}index.html`)).toBe("first");
  site.state = "silent";
  expect(await call(page, site.address)).toBe("first");
});

test("the next visit shows a new release, and keeps it for offline", async ({ page, site }) => {
  await call(page, site.address);
  site.publish("second");
  expect(await call(page, site.address)).toBe("second");
  const kept = () =>
    page.evaluate(async () => (await (await caches.match("./")).text()).includes('"second"'));
  await expect.poll(kept).toBe(true);
  site.state = "down";
  expect(await call(page, site.address)).toBe("second");
});

test("the browser finds nothing against installing it", async ({ page, site }) => {
  await call(page, site.address);
  const session = await page.context().newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  for (const { src, sizes } of JSON.parse(data).icons) {
    const size = await page.evaluate(async (src) => {
      const icon = Object.assign(new Image(), { src });
      await icon.decode();
      return `${icon.width}x${icon.height}`;
    }, src);
    expect(size).toBe(sizes);
  }
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("its policy stops requests to another origin", async ({ page, site, watch }) => {
  await call(page, site.address);
  // The same test server under another name.
  const src = `${site.address.replace("127.0.0.1", "localhost")}icon-192.png`;
  await expect(page.evaluate((src) => fetch(src, { mode: "no-cors" }), src)).rejects.toThrow();
  await expect(page.evaluate((src) => Object.assign(new Image(), { src }).decode(), src)).rejects.toThrow();
  expect(watch.problems.splice(0).join()).toMatch(/connect-src.*img-src/s);
});

test("a class copy saved from it is a lone file again", async ({ page, site, watch }, info) => {
  const head = () =>
    page.evaluate(() => [...document.querySelectorAll("meta, link")].map((it) => it.outerHTML));
  await open(page);
  const lone = await head();
  await page.goto(`${site.address}#/class`);
  await settled(page);
  writeFileSync(info.outputPath("copy.html"), await exported(page, "Save a copy for class"));

  const copy = pathToFileURL(info.outputPath("copy.html")).href;
  watch.allowed.add(copy);
  await page.goto(copy + SCENE);
  await expectStats(page, { moved: 805 });
  expect(await head()).toEqual(lone);
});
