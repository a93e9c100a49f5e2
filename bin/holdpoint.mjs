#!/usr/bin/env node
import { existsSync } from "node:fs";

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exit(1);
}

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  fail(`Holdpoint needs Node 20.19 or later, not ${process.versions.node}.`);
}

// A clone builds itself as needed. An installed package comes built, and without the scripts.
const isClone = existsSync(new URL("../scripts/build.mjs", import.meta.url));
const build = isClone ? await import("../scripts/build.mjs") : undefined;
await build?.buildCommands().catch((error) => fail(error.message));

/** @type {typeof import("../lib/server/main")} */
const { main } = await import(new URL("../dist/server/main.js", import.meta.url).href);
await main(build?.buildConsole);
