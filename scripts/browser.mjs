import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installFromDebian } from "./debian.mjs";
import { run } from "./run.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The machine's Chromium or Chrome. Without one, Playwright uses its own. */
export function findBrowser() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM_PATH || [...onPath, MAC_CHROME].find((path) => existsSync(path));
}

export async function installBrowser() {
  if (findBrowser()) return;
  if (!(await installFromDebian(["chromium"]))) {
    await run("playwright", ["install", "--only-shell", "chromium"]);
  }
}
