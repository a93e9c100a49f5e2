import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/browser.mjs";

// These run with the third suite, which keeps `npm test` under ten minutes.
const EXTENDED = [
  // They go through every route or screen.
  "access/*",
  "screens",
  "phone",
  // They set up other servers, or a bad connection.
  "https",
  "identity-providers",
  "single-sign-on",
  "first-run",
  "connection",
  "sending",
  "unreliable-queue",
  // They sign in several people.
  "people",
  "teamwork",
  "routing",
  "settings",
].map((name) => `e2e/${name}.spec.ts`);

export default defineConfig({
  testDir: "e2e",
  projects: [
    { name: "console", testIgnore: EXTENDED },
    { name: "extended", testMatch: EXTENDED },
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
