import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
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
  const system = await readFile("/etc/os-release", "utf8").catch(() => "");
  if (process.getuid?.() === 0 && /^ID=debian$/m.test(system)) {
    const env = { DEBIAN_FRONTEND: "noninteractive" };
    await run("apt-get", ["update", "-qq"]);
    await run("apt-get", ["install", "-qq", "--no-install-recommends", "chromium"], { env });
  } else {
    await run("playwright", ["install", "--only-shell", "chromium"]);
  }
}
