// Scores grouping on labelled questions, through a real server with its default models.
import { ok } from "node:assert";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { program } from "commander";
import { db } from "@/lib/platform/db";
import { withInstallation } from "@/lib/server/installation";
import { readSettings } from "@/lib/server/settings";
import { startServer } from "@/tests/support/server-process";

const { model, entailmentModel } = program
  .name("npx tsx bench/repeats.ts")
  .argument("<file>", "JSON Lines of {raise, label}. Equal labels are the same decision")
  .option("--model <name>", "as HOLDPOINT_MODEL", "")
  .option("--entailment-model <name>", "as HOLDPOINT_ENTAILMENT_MODEL", "")
  .parse()
  .opts<{ model: string; entailmentModel: string }>();

const text = await readFile(program.args[0] ?? "", "utf8");
const lines: { raise: object; label: string }[] = text
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const server = await startServer({
  HOLDPOINT_MODEL: model,
  HOLDPOINT_ENTAILMENT_MODEL: entailmentModel,
});

interface Placed {
  group: string;
  /** The groups that its wording was offered with when it was first asked. */
  offered: string[];
}

async function raise(agentKey: string, body: object): Promise<string> {
  const response = await fetch(`${server.url}/api/v1/escalations`, {
    method: "POST",
    headers: { authorization: `Bearer ${agentKey}` },
    body: JSON.stringify(body),
  });
  ok(response.ok, `The server answered ${response.status}.`);
  return (await response.json()).id;
}

async function waitUntilGrouped(): Promise<void> {
  const waiting = { family: { not: null }, meaning: null };
  while (
    (await db().escalation.count({ where: { groupId: null } })) > 0 ||
    (model !== "off" && (await db().wording.count({ where: waiting })) > 0)
  ) {
    ok(!server.output().includes("The embedding model is not running"), server.output());
    await sleep(250);
  }
}

async function readPlace(id: string): Promise<Placed> {
  const [placed] = await db().$queryRaw<[Placed]>`
    SELECT e."groupId" AS group, ARRAY(
      SELECT w."groupId"::text FROM "LookAlike" l JOIN "Wording" w ON w.signature = l."otherSignature"
      WHERE l.signature = e.signature) AS offered
    FROM "Escalation" e WHERE id = ${id}::uuid`;
  return placed;
}

/**
 * A line joins when its group holds an earlier one, rightly if their commonest label is its own.
 * An offer adds to recall when a line that did not join rightly is offered such a group.
 */
function score(places: Placed[]): Record<string, number> {
  const labelsIn = new Map<string, Map<string, number>>();
  // A tie goes to the label that came first.
  const findCommonest = (group: string): string | undefined =>
    [...(labelsIn.get(group) ?? [])].sort(([, left], [, other]) => other - left)[0]?.[0];
  let [joins, right, offers, rightOffers, addedByOffers] = [0, 0, 0, 0, 0];
  for (const [index, { label }] of lines.entries()) {
    const { group, offered } = places[index] as Placed;
    const fitting = offered.filter((other) => findCommonest(other) === label).length;
    offers += offered.length;
    rightOffers += fitting;
    if (labelsIn.has(group)) joins += 1;
    if (findCommonest(group) === label) right += 1;
    else if (fitting > 0) addedByOffers += 1;
    const earlier = labelsIn.get(group) ?? new Map<string, number>();
    labelsIn.set(group, earlier.set(label, (earlier.get(label) ?? 0) + 1));
  }
  const repeats = lines.length - new Set(lines.map(({ label }) => label)).size;
  const rates = { precision: right / joins, recall: right / repeats };
  return {
    joins,
    right,
    repeats,
    ...rates,
    offers,
    rightOffers,
    recallAddedByOffers: addedByOffers / repeats,
  };
}

try {
  const { agentKey } = await server.createKeys();
  await withInstallation(readSettings(server.variables), async () => {
    // The models have loaded once this is compared. Blockers never group with the questions.
    await raise(agentKey, { title: "The printer is out of paper" });
    await waitUntilGrouped();
    const started = performance.now();
    const ids: string[] = [];
    for (const line of lines) ids.push(await raise(agentKey, line.raise));
    await waitUntilGrouped();
    const seconds = Math.round(performance.now() - started) / 1000;
    const places: Placed[] = [];
    for (const id of ids) places.push(await readPlace(id));
    const { checker } = await db().wording.findFirstOrThrow();
    console.log({ entailmentModel: checker, ...score(places), seconds });
  });
} finally {
  await server.stop();
}
