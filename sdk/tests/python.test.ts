import { expect, test } from "vitest";
import { issueKey } from "@/lib/access/commands";
import { serveApi } from "@/tests/support/api";
import { openConsole } from "./support/console";
import { startPython } from "./support/program";

serveApi();

test("the Python SDK's own tests pass against the console", async () => {
  const { org, member, variables } = await openConsole();
  const keys = { HOLDPOINT_KEY: await issueKey({ org, fleet: true }), MEMBER_KEY: member.key };
  const pytest = startPython(["-m", "pytest", "-q", "--tb=short", "sdk/python/tests"], {
    ...variables,
    ...keys,
  });
  expect(await pytest.finished()).toMatch(/\d+ passed/);
});
