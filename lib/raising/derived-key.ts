import type { AgentActor } from "../access/actor";
import { askHash, keyHash, runHash, shortHash, subjectHash } from "../escalations/hashes";
import { unsealedRequest } from "../escalations/present";
import type { DerivedKey, RaiseInput, RaiseRequest } from "../escalations/schema/request";
import { idForKey, readRow } from "../escalations/store/read";
import type { EscalationRow } from "../escalations/store/row";
import { Vault } from "../evidence/vault";
import { hotPool } from "../platform/db";
import { invalid } from "../platform/errors";
import { parseStored } from "../platform/json/parse";
import { canonicalJson } from "../platform/json/stringify";
import { draftRow } from "./draft";
import { asksTheSame } from "./same-ask";

const WITH_NUMBERED_KEYS = `
  SELECT id FROM "Escalation"
  WHERE "runHash" = $1 AND "agentId" = $2 AND test = $3 AND "subjectHash" = $4
    AND "keyHash" IS NOT NULL AND request ~ '/[0-9]+",'`;

/** What a reviewer reads beside the ask. */
function evidenceIn(request: Partial<RaiseInput>): unknown[] {
  const { goal, summary, trigger, attempts, suggestion, preconditions, labels, links } = request;
  const step = request.run?.step;
  return [goal, summary, trigger, attempts, suggestion, preconditions, labels, links, step];
}

function readEvidence(row: EscalationRow): string {
  const vault = new Vault(row.sealed);
  const read = <Shape>(json?: string | null) => vault.unseal(parseStored<Shape>(json ?? "null"));
  const trigger = read<RaiseInput["trigger"]>(row.trigger);
  return canonicalJson(
    evidenceIn({ ...unsealedRequest(row), trigger, attempts: read(row.attempts) }),
  );
}

/** Whether a reviewer would see the request as they see this escalation, evidence and all. */
export function looksTheSame(
  agent: AgentActor,
  row: EscalationRow,
  request: RaiseRequest,
): boolean {
  const draft = draftRow(agent, request);
  return asksTheSame(row, draft) && readEvidence(row) === readEvidence(draft);
}

/** The SDKs of 0.2.0 numbered every ask under one prefix: `prefix/1`, `prefix/2`. */
async function findNumberedKey(
  agent: AgentActor,
  request: RaiseRequest,
  { prefix, number }: DerivedKey,
  fits: (row: EscalationRow) => boolean,
): Promise<string | undefined> {
  if (!request.run) return undefined;
  const values = [runHash(request.run.id), agent.id, agent.test, subjectHash(request)];
  const query = { name: "numbered keys", text: WITH_NUMBERED_KEYS, values };
  const { rows: found } = await hotPool().query<{ id: string }>(query);
  const rows = await Promise.all(found.map(({ id }) => readRow(id)));
  const keys = rows
    .flatMap((row) => (row && fits(row) && unsealedRequest(row).key) || [])
    .filter((key) => key.replace(/\/\d+$/, "") === prefix)
    .sort((left, right) => left.localeCompare(right, "en", { numeric: true }));
  return keys[number - 1];
}

async function withKeyFrom(
  agent: AgentActor,
  given: RaiseRequest,
  identify: (request: RaiseRequest) => unknown[],
  fits: (row: EscalationRow, request: RaiseRequest) => boolean,
): Promise<RaiseRequest> {
  if (!given.derivedKey) return given;
  if (given.key !== undefined) throw invalid("derivedKey", "Send key or derivedKey, not both.");
  const { derivedKey, ...request } = given;
  const numbered = await findNumberedKey(agent, request, derivedKey, (row) => fits(row, request));
  const key = `${derivedKey.prefix}/${shortHash(...identify(request))}-${derivedKey.number}`;
  return { ...request, key: numbered ?? key };
}

/** Gives a request with `derivedKey` the key that stands for its ask, its evidence and its number. */
export function withDerivedKey(agent: AgentActor, given: RaiseRequest): Promise<RaiseRequest> {
  return withKeyFrom(
    agent,
    given,
    (request) => [askHash(request), evidenceIn(request), request.unknownFields],
    (row, request) => looksTheSame(agent, row, request),
  );
}

/**
 * At the gate, a derived key stands for the call alone, so that a call that has run is known again
 * however it is described. An unused approval that a reviewer saw otherwise is superseded.
 */
export async function withDerivedCallKey(
  agent: AgentActor,
  given: RaiseRequest,
): Promise<{ request: RaiseRequest; redeemed?: EscalationRow }> {
  const request = await withKeyFrom(
    agent,
    given,
    (one) => [subjectHash(one)],
    () => true,
  );
  if (!given.derivedKey || given.supersedes || !request.key) return { request };
  const id = await idForKey(agent.id, keyHash(agent, request.key));
  const earlier = id && (await readRow(id));
  if (!earlier || looksTheSame(agent, earlier, request)) return { request };
  if (earlier.redeemedAt) return { request, redeemed: earlier };
  return { request: { ...request, supersedes: earlier.id } };
}
