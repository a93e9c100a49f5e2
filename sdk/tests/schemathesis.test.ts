import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { config } from "@/lib/platform/config";
import { serveApi } from "@/tests/support/api";
import { APPROVAL, QUESTION } from "@/tests/support/requests";
import { emptyFolder, openConsole } from "./support/console";
import { startPython } from "./support/program";

// It makes up channels and runtimes. With no address for any host, nothing is sent to them.
vi.mock("@/lib/deliveries/outbound/addresses", async (original) => ({
  ...(await original()),
  reachableAddresses: () => Promise.reject(new Error("This test has no network.")),
}));

serveApi();

const CHECKS =
  "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance";

test.each([
  { holder: "agent", tag: "Agents" },
  { holder: "member", tag: "Members" },
])("Schemathesis finds no server error or schema mismatch for $tag", async ({ holder, tag }) => {
  const team = await openConsole();
  const ids = [];
  for (let count = 0; count < 3; count++) {
    ids.push((await team.agent.raise(QUESTION)).id, (await team.agent.raise(APPROVAL)).id);
    ids.push((await team.decided(APPROVAL, { verdict: "approve" })).id);
  }
  const folder = await emptyFolder();
  // Real ids and names take it past the 404s, and no request waits.
  const settings = `
    [dictionaries.ids]
    values = ${JSON.stringify(ids)}
    [dictionaries.names]
    values = ["billing-bot"]
    [parameters]
    "path.id" = { dictionary = "ids", probability = 0.8 }
    "path.name" = { dictionary = "names", probability = 0.8 }
    "query.wait" = 0`;
  writeFileSync(join(folder, "schemathesis.toml"), settings);
  const parameters = [
    ...["-m", "schemathesis.cli", "run", `${config().url}/api/v1/openapi.json`],
    ...["--header", `Authorization: Bearer ${team[holder].key}`],
    ...["--include-tag", tag, "--include-tag", "Anyone", "--checks", CHECKS],
    ...["--phases", "coverage,fuzzing", "--max-examples", process.env.FUZZ_EXAMPLES ?? "50"],
    ...["--generation-deterministic", "--suppress-health-check", "all", "--no-color"],
  ];
  const output = await startPython(parameters, {}, folder).finished();
  expect(output).toMatch(/[1-9]\d{2,} generated, \d+ passed/);
});
