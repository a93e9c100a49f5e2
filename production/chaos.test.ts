import { expect, test } from "vitest";
import { runChaos } from "./chaos/run";

test("nothing is lost or doubled while replicas, the database and the receiver die", async () => {
  const { escalations, faults, unexpected } = await runChaos(300, "ci");
  expect(escalations).toBeGreaterThanOrEqual(300);
  expect(unexpected).toEqual([]);
  expect(Object.entries(faults).filter(([, count]) => count > 0)).toEqual([]);
});
