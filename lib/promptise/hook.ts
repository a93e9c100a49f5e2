import type { AgentActor } from "../access/actor";
import { ensureFleetAgent } from "../access/authenticate";
import { settingsOf } from "../deliveries/channels/kinds";
import { nameOfProcess } from "../deliveries/channels/promptise";
import { checkHash } from "../escalations/hashes";
import type { EscalationRow } from "../escalations/store/row";
import { withoutSecrets } from "../evidence/secrets";
import { type AlertContent, draftAlert } from "../gate/alerts";
import { formatPercent } from "../gate/limits/wording";
import type { Organization } from "../generated/prisma/client";
import { db } from "../platform/db";
import { parseInput } from "../platform/input/parse";
import { isJsonObject, type Json, type JsonObject } from "../platform/json/value";
import { keyedHash } from "../platform/keyring";
import { humanize, shorten, toStorableText } from "../platform/text";
import { raiseDraft } from "../raising/raise";
import { cancelCommands } from "./command";
import { type HookPayload, hookSchema } from "./schema";

/** A process may be called anything. The hash keeps apart names that have no Latin letters. */
function agentNameFor(process: string): string {
  const name = withoutSecrets(process)
    .toLowerCase()
    .replace(/[^a-z0-9._-]+/g, "-")
    .replace(/^[._-]+|-+$/g, "");
  const isWhole = /^[ -~]{1,64}$/.test(process) && withoutSecrets(process) === process && name;
  const tag = keyedHash(process)
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "")
    .slice(0, 6);
  return isWhole ? name : `${name.slice(0, 50) || "process"}-${tag}`;
}

async function askRuntime(organizationId: string, id: string): Promise<string | undefined> {
  const where = { organizationId, type: "promptise", removedAt: null } as const;
  const runtime = await db().channel.findFirst({ where });
  // The alert matters more than its agent's name.
  return runtime ? nameOfProcess(settingsOf(runtime), id).catch(() => undefined) : undefined;
}

async function agentBehind(organization: Organization, payload: HookPayload): Promise<AgentActor> {
  const processId = payload.process_id && toStorableText(payload.process_id);
  let process = payload.process_name;
  if (process === undefined && processId) {
    const known = await db().agent.findFirst({
      where: { organizationId: organization.id, processId },
    });
    if (known) return ensureFleetAgent(organization, known.name);
    process = await askRuntime(organization.id, processId);
  }
  const agent = await ensureFleetAgent(
    organization,
    agentNameFor(process ?? `process-${processId?.slice(0, 8)}`),
  );
  if (processId && agent.processId !== processId) {
    await db().agent.update({ where: { id: agent.id }, data: { processId } });
  }
  return agent;
}

function findingIn(payload: HookPayload, whole: Json): AlertContent {
  const { type, violation, anomaly_type, confidence, reasoning } = payload;
  const found = (kind: string, subject: string, title: string, details: object): AlertContent => ({
    title: shorten(title, 500),
    urgency: kind === "budget" || kind === "health" ? "high" : "normal",
    alert: {
      type: kind,
      subject,
      details: { ...details, process: payload.process_name } as JsonObject,
    },
  });
  if (type === "budget_violation" && violation) {
    const {
      limit_name: name,
      limit_value: limit,
      current_value: value,
      tool_name: tool,
    } = violation;
    const title = `Budget reached: ${humanize(name.replace(/^max_/, "")).toLowerCase()}`;
    return found("budget", name, title, { limit, value, tool });
  }
  if (type === "health_anomaly" && anomaly_type) {
    const details = isJsonObject(payload.details) ? payload.details : {};
    return found(
      "health",
      anomaly_type,
      `Unhealthy: ${humanize(anomaly_type).toLowerCase()}`,
      details,
    );
  }
  if (type === "low_confidence" && confidence !== undefined) {
    const title = `Low confidence: ${formatPercent(confidence)}`;
    return found("confidence", "mission", title, { value: confidence, reasoning });
  }
  return found("other", type, humanize(type), { payload: whole });
}

/** Turns what Promptise escalates into an alert, or into another occurrence of a pending one. */
export async function receiveEscalation(
  organization: Organization,
  body: Json,
): Promise<EscalationRow> {
  const payload = parseInput(hookSchema, body);
  const agent = await agentBehind(organization, payload);
  const finding = findingIn(payload, body);
  const run = payload.process_id ? { id: payload.process_id } : undefined;
  const draft = draftAlert(agent, "promptise", finding, { run });
  // Two processes can share an agent, as "Mailer" and "mailer" do, and each needs its own command.
  const subjectHash = checkHash(draft.subjectHash, payload.process_name ?? payload.process_id);
  await cancelCommands(agent, finding.alert.type);
  return (await raiseDraft(agent, { ...draft, subjectHash })).row;
}
