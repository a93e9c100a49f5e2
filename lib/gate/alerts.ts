import type { AgentActor } from "../access/actor";
import { suspensionNotices } from "../deliveries/audience";
import { checkHash } from "../escalations/hashes";
import type { RaiseRequest } from "../escalations/schema/request";
import type { EscalationRow, EscalationWrite } from "../escalations/store/row";
import type { Origin } from "../generated/prisma/enums";
import { draftRow } from "../raising/draft";
import { routeEscalation } from "../routing/route";
import { directoryOf } from "../settings/directory";
import type { FailedCheck } from "../settings/limits";
import { titleOfTrip } from "./limits/wording";

/** What an alert shows of the call or run that set it off. */
export type AlertContext = Partial<RaiseRequest>;

export type AlertContent = Required<Pick<RaiseRequest, "title" | "alert" | "urgency">>;

/** Named fields only: the call's key, deadline and suggestion must never pass to the alert. */
export function draftAlert(
  agent: AgentActor,
  origin: Origin,
  finding: AlertContent,
  { action, goal, summary, trigger, attempts, labels, links, sensitive, run }: AlertContext,
): EscalationRow {
  const evidence = { action, goal, summary, trigger, attempts, labels, links, sensitive };
  const draft = draftRow(agent, {
    ...evidence,
    ...finding,
    run: run && { id: run.id, step: run.step },
    kind: "alert",
    warnings: [],
  });
  const { type, subject } = finding.alert;
  return { ...draft, origin, subjectHash: checkHash(origin, type, subject) };
}

export function describeTrip(trip: FailedCheck, tool?: string): AlertContent {
  const details = { ...trip.details, tool } as AlertContent["alert"]["details"];
  return {
    title: titleOfTrip(trip),
    alert: { ...trip, details },
    urgency: trip.type === "confidence" ? "normal" : "high",
  };
}

export async function draftSuspension(
  agent: AgentActor,
  finding: AlertContent,
  setting: AlertContext,
  quoted?: EscalationRow,
): Promise<EscalationWrite> {
  const draft = draftAlert(agent, "suspension", finding, setting);
  const asked = { gap: setting.gap ?? null, urgency: setting.urgency ?? "normal" };
  const { row, outbox } = await routeEscalation(agent, draft, { quoted, asked });
  const notices = suspensionNotices(row, {}, await directoryOf(agent.organizationId));
  return { row, outbox: [...outbox, ...notices] };
}
