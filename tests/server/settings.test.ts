import { expect, test } from "vitest";
import { readSettings } from "@/lib/server/settings";

test("the defaults serve loopback on port 3000, and an empty variable is unset", () => {
  expect(readSettings({ PORT: "", DATABASE_URL: "" })).toMatchObject({
    host: "127.0.0.1",
    port: 3000,
    url: "http://127.0.0.1:3000",
    rateLimit: 12_000,
    databaseUrl: undefined,
  });
});

test.each([
  [{ HOLDPOINT_HOST: "0.0.0.0", PORT: "8080" }, "http://localhost:8080"],
  [{ HOLDPOINT_HOST: "::1" }, "http://[::1]:3000"],
  [{ PORT: "80" }, "http://127.0.0.1"],
  [{ HOLDPOINT_URL: "https://Holdpoint.example.com/" }, "https://holdpoint.example.com"],
])("%o gives the public address %s", (variables, url) => {
  expect(readSettings(variables).url).toBe(url);
});

test.each([
  ["PORT", "http"],
  ["PORT", "0"],
  ["PORT", "70000"],
  ["HOLDPOINT_HOST", "http://localhost"],
  ["HOLDPOINT_URL", "holdpoint.example.com"],
  ["HOLDPOINT_URL", "https://example.com/holdpoint"],
  ["HOLDPOINT_RATE_LIMIT", "1.5"],
])("%s=%s is refused, with what came", (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(
    new RegExp(`^${name} must be .*, not "${value}"\\.$`),
  );
});

test.each([
  ["DATABASE_URL", "mysql://user:hunter2@localhost/holdpoint"],
  ["DATABASE_URL", "postgresql://user:hunter2@localhost:port/holdpoint"],
  ["HOLDPOINT_SECRET", "hunter2"],
])("a bad %s is refused without being printed", (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} must (?!.*hunter2)`));
});

test("an external database needs a secret", () => {
  expect(() => readSettings({ DATABASE_URL: "postgresql://localhost/holdpoint" })).toThrow(
    "HOLDPOINT_SECRET must be set",
  );
});
