import { type MemberActor, requireRole } from "../access/actor";
import { streamRows } from "../escalations/list";
import type { StoredReply } from "../escalations/schema/escalation";
import type { StoredRequest } from "../escalations/schema/request";
import type { EscalationRow } from "../escalations/store/row";
import { Prisma } from "../generated/prisma/client";
import { parseStored } from "../platform/json/parse";
import { stringifyJson } from "../platform/json/stringify";
import { isWithin } from "../standing-answers/call-paths";
import type { Condition } from "../standing-answers/conditions";
import { listPaths, type PastCall, proposeBounds } from "../standing-answers/propose-bounds";

const MOST_CALLS = 200;
const LARGEST_REQUEST = 20_000;

/** One line of the form: a condition, or an argument that may be anything or must be left out. */
export interface ArgumentRow {
  path: string;
  /** An operator, `free` or `absent`. */
  op: string;
  /** JSON text. */
  value: string;
  optional?: boolean;
}

export interface CallDraft {
  arguments: ArgumentRow[];
  perDay: string;
  repeatable: boolean;
}

interface Scope {
  tool: string;
  agent?: string;
  /** Calls restricted to any other team are left out, since the rule may quote them. */
  restrictedTo?: string;
}

export function toArgumentRows(where: Condition[], free: string[]): ArgumentRow[] {
  return [
    ...where.map(({ value, ...condition }) => ({ ...condition, value: stringifyJson(value) })),
    ...free.map((path) => ({ path, op: "free", value: "" })),
  ];
}

/** The masked call as it was decided, which after an edit is the edited one. */
function readCall(row: EscalationRow): PastCall | undefined {
  const { action } = parseStored<StoredRequest>(row.request);
  const edit = row.verdict === "edit" && row.reply && parseStored<StoredReply>(row.reply);
  const values = edit ? edit.arguments : action?.arguments;
  return action && { arguments: values ?? null, context: action.context, at: row.createdAt };
}

async function readLatestRows(actor: MemberActor, scope: Scope): Promise<EscalationRow[]> {
  const { tool, agent, restrictedTo = null } = scope;
  const usable = Prisma.sql`octet_length(e.request) < ${LARGEST_REQUEST}
    AND (e."restrictedTo" IS NULL OR e."restrictedTo" = ${restrictedTo}::uuid)`;
  const filter = { kind: "approval", tool, agent, test: false };
  const { value: rows = [] } = await streamRows(actor, filter, usable).next();
  return rows.slice(0, MOST_CALLS);
}

function isApprovedByPerson({ decidedByType, verdict }: EscalationRow): boolean {
  return decidedByType === "user" && (verdict === "approve" || verdict === "edit");
}

/** Every argument seen for a tool, bounded by the calls that people approved, or around one call. */
export async function draftCall(
  actor: MemberActor,
  scope: Scope,
  from?: EscalationRow,
): Promise<CallDraft> {
  requireRole(actor, "manager");
  const others = (await readLatestRows(actor, scope)).filter(({ id }) => id !== from?.id);
  const callsOf = (rows: EscalationRow[]): PastCall[] => rows.flatMap((row) => readCall(row) ?? []);
  const own = callsOf(from ? [from] : []);
  const approved = from?.verdict === "reject" ? [] : callsOf(others.filter(isApprovedByPerson));
  const { where, free, perDay, repeatable } = proposeBounds([...own, ...approved], {
    example: own[0],
  });
  const named = toArgumentRows(where, free);
  const absent = listPaths([...own, ...callsOf(others)])
    .filter((path) => !named.some((one) => isWithin(path, one.path) || isWithin(one.path, path)))
    .map((path) => ({ path, op: "absent", value: "" }));
  return { arguments: [...named, ...absent], perDay: String(perDay), repeatable };
}
