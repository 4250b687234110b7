// Turns the single file into a site that can be installed and reopened offline: `node scripts/site/build.js`.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const sha256 = (/** @type {string} */ text) => createHash("sha256").update(text).digest("base64");

/** A sandboxed frame throws at the mere mention of a service worker, and the app runs without one. */
const REGISTER = 'try { navigator.serviceWorker.register("worker.js").catch(() => {}); } catch {}';

/** Every added element has `data-site`, which holds what a lone file has in its place. @param {string} app */
function published(app) {
  const [lone, policy] = app.match(/<meta http-equiv="Content-Security-Policy" content="([^"]*)">/) ?? [];
  if (!lone || !policy) throw new Error("This is not a built Shardlab. Run scripts/build first.");
  const ownOrigin = policy
    .replace("script-src", `script-src 'sha256-${sha256(REGISTER)}'`)
    .replace("img-src", "img-src 'self'")
    .concat("; manifest-src 'self'; worker-src 'self'");
  const escaped = lone.replace(/["<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const added = [
    `<meta data-site="${escaped}" http-equiv="Content-Security-Policy" content="${ownOrigin}">`,
    '<link data-site rel="manifest" href="manifest.json">',
    '<link data-site rel="apple-touch-icon" href="icon-192.png">',
    `<script data-site>${REGISTER}</script>`,
  ];
  return app.replace(lone, added.join(""));
}

/** @param {string} app @param {string} folder */
export function buildSite(app, folder) {
  const page = published(app);
  cpSync(join(import.meta.dirname, "files"), folder, { recursive: true });
  writeFileSync(join(folder, "index.html"), page);
  // Browsers install a worker afresh only when its text changes.
  const worker = readFileSync(join(import.meta.dirname, "worker.js"), "utf8");
  writeFileSync(join(folder, "worker.js"), `// Release ${sha256(page)}\n${worker}`);
}

if (process.argv[1] === import.meta.filename) {
  buildSite(readFileSync("dist/index.html", "utf8"), "dist/site");
  console.log("dist/site is ready to publish.");
}
