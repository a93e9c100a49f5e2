import { defineConfig } from "vitest/config";
import usual from "../vitest.config.ts";

/** The third suite: whole installations, with replicas, proxies, faults and installers. */
export default defineConfig({
  ...usual,
  test: { ...usual.test, include: ["production/*.test.ts"], maxWorkers: 2, testTimeout: 240_000 },
});
