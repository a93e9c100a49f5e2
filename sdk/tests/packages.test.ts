import { expect, test } from "vitest";
import { startPython } from "./support/program";

test("the Python package imports", async () => {
  const output = await startPython(["-c", "import holdpoint; print(holdpoint.__doc__)"]).finished();
  expect(output).toContain("Holdpoint");
});
