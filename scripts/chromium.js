// Finds the browser that tests and benchmarks drive.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const folders = (process.env.PATH ?? "").split(delimiter);
const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  folders.map((folder) => join(folder, name)),
);
const macChrome = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
const chosen = process.env.SHARDLAB_CHROMIUM;

export const chromiumPath = (chosen ? [chosen] : [...onPath, macChrome, chromium.executablePath()]).find(
  existsSync,
);
