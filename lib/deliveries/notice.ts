import type { Kind, Status, Urgency, Verdict } from "../generated/prisma/enums";
import type { Json } from "../platform/json/value";
import type { AgentEvent, EscalationEvent, PlainEmail } from "../platform/outbox";
import { plural } from "../platform/text";

/** What a message may say of an escalation: the ask, masked, and never the evidence. */
export interface EscalationNotice {
  id: string;
  url: string;
  agent: string;
  kind: Kind;
  status: Status;
  urgency: Urgency;
  title: string;
  key?: string;
  /** Unmasked, for its own agent alone. */
  ownKey?: string;
  createdAt: string;
  assignee: { type: string; name: string } | null;
  runbook: string | null;
  questions?: {
    question: string;
    header?: string;
    multiSelect?: boolean;
    options?: { label: string; description?: string; preview?: string; value?: Json }[];
  }[];
  action?: { tool: string; arguments: Json; context?: Record<string, string> };
  decision: { verdict: Verdict; by: { type: string; name: string }; at: string } | null;
  /** Whether the console would warn about it, as when the same call was already approved. */
  hasWarnings: boolean;
}

/** Looking for warnings costs a query, and matters only where the message can be answered. */
export type ReadNotice = (escalationId: string, withWarnings: boolean) => Promise<EscalationNotice>;

interface Envelope {
  /** The same on every attempt. */
  id: string;
  at: Date;
  recipient: string | null;
}

export type ChannelMessage = Envelope &
  (
    | {
        type: "notice";
        event: EscalationEvent;
        notice: EscalationNotice;
        /** What the channel called its earlier messages about this escalation. */
        references: string[];
      }
    | { type: "digest"; notices: EscalationNotice[]; count: number; inboxUrl: string }
    | ({ type: "letter" } & PlainEmail)
  );

/** Only channels for machines are sent these. */
export type MachineMessage = Envelope & {
  type: "payload";
  event: AgentEvent | "command";
  data: object;
};

export function isClosingEvent(event: string): boolean {
  return event === "decided" || event === "withdrawn" || event === "expired";
}

const KIND_WORDS: Record<Kind, string> = {
  question: "has a question",
  approval: "needs approval",
  blocker: "is blocked",
  alert: "raised an alert",
  record: "stopped",
};

/** "Urgent: billing-bot needs approval". */
export function headlineOf({ agent, kind, urgency }: EscalationNotice, event: string): string {
  const lead = event === "long_pending" ? "Still waiting: " : urgency === "high" ? "Urgent: " : "";
  return `${lead}${agent} ${KIND_WORDS[kind]}`;
}

export function digestHeadline(count: number): string {
  return `${plural(count, "escalation")} need${count === 1 ? "s" : ""} an answer`;
}
