import { defineConfig } from "vitest/config";
import usual from "../vitest.config.ts";

/** The second suite: whatever needs Python, an agent framework or a packed SDK. */
export default defineConfig({
  ...usual,
  test: { ...usual.test, include: ["sdk/tests/**/*.test.ts"], maxWorkers: 2, testTimeout: 180_000 },
});
