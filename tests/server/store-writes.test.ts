import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "@/lib/server/paths";

const WRITE =
  /(UPDATE|INSERT INTO|DELETE FROM) "Escalation"|\.escalation\.(create|update|upsert|delete)/;

test("only the store writes the escalation table", () => {
  const lib = join(packageRoot, "lib");
  const writers = readdirSync(lib, { recursive: true })
    .filter((path) => path.endsWith(".ts") && !path.startsWith("generated"))
    .filter((path) => WRITE.test(readFileSync(join(lib, path), "utf8")));
  expect([...new Set(writers.map(dirname))]).toEqual([join("escalations", "store")]);
});
