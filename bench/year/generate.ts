// Fills the installation in HOLDPOINT_DATA with a seeded year. The argument is how many escalations.
import { Dice } from "@/demo/dice";
import type { AgentActor, MemberActor } from "@/lib/access/actor";
import type { AnswerSource } from "@/lib/answering/plan-decision";
import { planDecision } from "@/lib/answering/plan-decision";
import { answerSchema } from "@/lib/escalations/schema/answer";
import { insertRows } from "@/lib/escalations/store/insert";
import type { EscalationRow } from "@/lib/escalations/store/row";
import { recountFlags } from "@/lib/insights/refresh";
import { DAY_MS, setClock } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db, hotPool } from "@/lib/platform/db";
import { parseInput } from "@/lib/platform/input/parse";
import { loadKeyring } from "@/lib/platform/keyring";
import { draftRow } from "@/lib/raising/draft";
import { readRequest } from "@/lib/raising/read-request";
import { routeEscalation } from "@/lib/routing/route";
import { withInstallation } from "@/lib/server/installation";
import { readSettings } from "@/lib/server/settings";
import { judgeDraft } from "@/lib/standing-answers/apply";
import { grouper } from "./groups";
import { setUpOrganization } from "./organization";
import { answerFor, requestFor, skewed } from "./requests";

const YEAR_MS = 365 * DAY_MS;
const PENDING_SHARE = 0.02;
const BATCH = 1000;

const total = Number(process.argv[2]);
const dice = new Dice(365);
const end = Date.now() - 60_000;
let pending = 0;

/** Most wait minutes, and a few wait days. */
async function close(row: EscalationRow, operators: MemberActor[]): Promise<void> {
  const waitMs = 20_000 * 10_000 ** (dice.next() * dice.next());
  const closedAt = new Date(Math.min(end, row.createdAt.getTime() + waitMs));
  setClock(closedAt);
  if (dice.chance(0.02)) {
    Object.assign(row, { status: dice.pick(["expired", "withdrawn"]), closedAt });
    return;
  }
  const input = parseInput(answerSchema, answerFor(dice, row.kind, row.title));
  const source: AnswerSource = dice.chance(0.05)
    ? { bulk: true }
    : { reviewMs: dice.between(1500, 90_000) };
  const { set } = await planDecision(dice.pick(operators), row, input, source);
  Object.assign(row, set);
}

async function rowFor(
  serial: number,
  agent: AgentActor,
  operators: MemberActor[],
): Promise<EscalationRow> {
  setClock(new Date(end - YEAR_MS * (1 - serial / total)));
  const request = readRequest(requestFor(dice, 100_000 + serial));
  const judged = await judgeDraft(agent, request, draftRow(agent, request));
  const { row } = await routeEscalation(agent, judged.row);
  // The backlog is among the last three weeks' escalations.
  const mayWait = serial > total * (1 - 3 * PENDING_SHARE) && row.kind !== "alert";
  const stillWanted = (total * PENDING_SHARE - pending) / (0.7 * (total - serial));
  if (row.status === "pending" && mayWait && dice.chance(stillWanted)) {
    pending += 1;
    return row;
  }
  if (row.status === "pending") await close(row, operators);
  const pickedUp = dice.chance(0.999) ? row.closedAt : null;
  return Object.assign(row, { filed: true, deliveredAt: pickedUp, acknowledgedAt: pickedUp });
}

async function writeYear(): Promise<void> {
  const { agents, operators } = await setUpOrganization();
  const group = grouper(dice, config().model);
  let writing: Promise<unknown> = Promise.resolve();
  for (let serial = 0; serial < total; ) {
    const rows: EscalationRow[] = [];
    while (rows.length < BATCH && serial < total) {
      rows.push(
        await rowFor(serial++, agents[skewed(dice, agents.length)] as AgentActor, operators),
      );
      // Lets the last batch's statements move on.
      if (serial % 50 === 0) await new Promise(setImmediate);
    }
    await writing;
    writing = group(rows).then(() =>
      insertRows(
        hotPool(),
        rows.map((row) => ({ row, outbox: [] })),
      ),
    );
    if (serial % (total / 10) === 0) console.error(`Generated ${serial.toLocaleString("en")}`);
  }
  await writing;
  setClock(new Date());
}

await withInstallation(readSettings(process.env), async () => {
  await loadKeyring();
  // Building the search index once is many times quicker than keeping it up.
  const [{ indexdef }] = await db().$queryRaw<[{ indexdef: string }]>`
    SELECT indexdef FROM pg_indexes WHERE indexname = 'Escalation_search'`;
  await db().$executeRaw`DROP INDEX "Escalation_search"`;
  await writeYear();
  await db().$executeRawUnsafe(indexdef);
  await db().$executeRaw`VACUUM ANALYZE`;
  await recountFlags();
});
