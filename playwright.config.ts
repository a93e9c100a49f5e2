import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/browser.mjs";

// Each goes through every route or screen, or sets up other servers, and so is too slow for `npm test`.
const SWEEPS = /e2e\/(access\/|screens|unreliable-queue|https|identity-providers)/;

export default defineConfig({
  testDir: "e2e",
  projects: [
    { name: "console", testIgnore: SWEEPS },
    { name: "sweeps", testMatch: new RegExp(`${SWEEPS.source}.*spec\\.ts$`) },
  ],
  // Tests bring a server and a database of their own, which is load enough for a small machine.
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    launchOptions: { executablePath: findBrowser() },
    trace: "retain-on-failure",
  },
});
