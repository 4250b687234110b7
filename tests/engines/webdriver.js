// Just enough WebDriver for a distribution's Firefox and WebKit, which Playwright cannot drive.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** @type {Record<string, { program: string, wanted: object }>} */
export const DRIVERS = {
  firefox: {
    program: "geckodriver",
    wanted: { "moz:firefoxOptions": { args: ["-headless"], binary: process.env.SHARDLAB_FIREFOX } },
  },
  webkit: { program: "WebKitWebDriver", wanted: {} },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @typedef {(path: string, body?: object) => Promise<any>} Send */

/** Starts a browser, and gives `work` a way to send it commands.
 * @template T @param {string} name @param {(send: Send) => Promise<T>} work */
export async function withBrowser(name, work) {
  const [{ program, wanted }, port] = [DRIVERS[name], await freePort()];
  const driver = spawn(program, [`--port=${port}`], { stdio: "ignore" });
  await once(driver, "spawn").catch(() => {
    throw new Error(`Missing: ${program}. See docs/testing.md.`);
  });
  /** @param {string} path @param {object} [body] */
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const answer = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await answer.json();
    if (!answer.ok) throw new Error(`${name} ${path}: ${value.error}. ${value.message}`);
    return value;
  };
  try {
    for (let tries = 0; tries < 100 && !(await send("/status").catch(() => {})); tries++) await sleep(100);
    const { sessionId } = await send("/session", { capabilities: { alwaysMatch: wanted } });
    const session = `/session/${sessionId}`;
    return await work((path, body) => send(session + path, body)).finally(() =>
      send(session, undefined, "DELETE"),
    );
  } finally {
    driver.kill();
  }
}
