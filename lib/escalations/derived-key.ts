import type { AgentActor } from "../access/actor";
import { hotPool } from "../db";
import { invalid } from "../errors";
import { Vault } from "../evidence/vault";
import { parseStored } from "../json/parse";
import { canonicalJson } from "../json/stringify";
import { draftRow } from "./draft";
import { askHash, keyHash, runHash, shortHash, subjectHash } from "./hashes";
import { unsealedRequest } from "./present";
import type { RaiseRequest } from "./read-request";
import { asksTheSame } from "./same-ask";
import type { DerivedKey, RaiseInput } from "./schema/request";
import { idForKey, readRow } from "./store/read";
import type { Row } from "./store/row";

const STORED_BEFORE_ASKS = `
  SELECT id FROM "Escalation"
  WHERE "agentId" = $1 AND "subjectHash" = $2 AND "askHash" IS NULL AND "keyHash" IS NOT NULL
    AND test = $3 AND "runHash" IS NOT DISTINCT FROM $4
  ORDER BY id`;

/** What a reviewer reads beside the ask. */
function evidenceIn(request: Partial<RaiseInput>): unknown[] {
  const { goal, summary, trigger, attempts, suggestion, preconditions, labels, links } = request;
  return [goal, summary, trigger, attempts, suggestion, preconditions, labels, links];
}

function hasSameEvidence(row: Row, draft: Row): boolean {
  const [stored, sent] = [row, draft].map((one) => {
    const vault = new Vault(one.sealed);
    const read = <Shape>(json?: string | null) => vault.unseal(parseStored<Shape>(json ?? "null"));
    const request = { ...unsealedRequest(one), trigger: read<RaiseInput["trigger"]>(one.trigger) };
    return canonicalJson(evidenceIn({ ...request, attempts: read(one.attempts) }));
  });
  return stored === sent;
}

/** A call that has run must be found again whatever its evidence, or it would run twice. */
function mayShareOutcome(row: Row, draft: Row): boolean {
  return asksTheSame(row, draft) && (row.redeemedAt !== null || hasSameEvidence(row, draft));
}

/** Up to 0.2.0, the SDKs numbered every ask under one prefix: `prefix/1`, `prefix/2`. */
async function findNumberedKey(
  agent: AgentActor,
  request: RaiseRequest,
  { prefix, number }: DerivedKey,
): Promise<string | undefined> {
  const values = [
    agent.id,
    subjectHash(request),
    agent.test,
    request.run && runHash(request.run.id),
  ];
  const query = { name: "numbered keys", text: STORED_BEFORE_ASKS, values };
  const { rows: found } = await hotPool().query<{ id: string }>(query);
  if (found.length === 0) return undefined;
  const draft = draftRow(agent, request);
  const rows = await Promise.all(found.map(({ id }) => readRow(id)));
  const keys = rows
    .flatMap((row) => (row && mayShareOutcome(row, draft) && unsealedRequest(row).key) || [])
    .filter((key) => key.replace(/\/\d+$/, "") === prefix);
  return keys[number - 1];
}

/**
 * A call's key leaves its evidence out, so that the gate knows the call again after a restart. Only
 * where that key holds an unused decision on other evidence does the evidence get a key of its own.
 */
async function deriveKey(
  agent: AgentActor,
  request: RaiseRequest,
  { prefix, number }: DerivedKey,
): Promise<string> {
  const ofAsk = `${prefix}/${shortHash(askHash(request))}-${number}`;
  const ofEvidence = `${ofAsk}-${shortHash(evidenceIn(request), request.unknownFields)}`;
  if (request.kind !== "approval") return ofEvidence;
  const id = await idForKey(agent.id, keyHash(agent, ofAsk));
  if (!id) return ofAsk;
  if (await idForKey(agent.id, keyHash(agent, ofEvidence))) return ofEvidence;
  const earlier = await readRow(id);
  return earlier && mayShareOutcome(earlier, draftRow(agent, request)) ? ofAsk : ofEvidence;
}

/** Gives a request with `derivedKey` the key that stands for its ask, its evidence and its number. */
export async function withDerivedKey(
  agent: AgentActor,
  given: RaiseRequest,
): Promise<RaiseRequest> {
  if (!given.derivedKey) return given;
  if (given.key !== undefined) throw invalid("derivedKey", "Send key or derivedKey, not both.");
  const { derivedKey, ...request } = given;
  const [numbered, derived] = await Promise.all([
    findNumberedKey(agent, request, derivedKey),
    deriveKey(agent, request, derivedKey),
  ]);
  return Object.assign(request, { key: numbered ?? derived });
}
