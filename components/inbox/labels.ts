import {
  Bell,
  FileText,
  type LucideIcon,
  MessageCircleQuestion,
  OctagonPause,
  ShieldCheck,
} from "lucide-react";
import type { Gap, Kind, Status, Verdict } from "@/lib/generated/prisma/enums";
import type { Tone } from "../ui/badge";

export const KIND_ICONS: Record<Kind, LucideIcon> = {
  question: MessageCircleQuestion,
  approval: ShieldCheck,
  blocker: OctagonPause,
  alert: Bell,
  record: FileText,
};

export const GAP_LABELS: Record<Gap, string> = {
  authority: "The agent is not allowed to decide this",
  information: "The agent lacks information",
  domain: "Outside the agent's field",
  capability: "The agent is not able to do this",
};

const OUTCOMES: Record<Verdict | Status, { label: string; tone: Tone }> = {
  answer: { label: "Answered", tone: "good" },
  approve: { label: "Approved", tone: "good" },
  edit: { label: "Approved with changes", tone: "good" },
  reject: { label: "Rejected", tone: "danger" },
  resume: { label: "Resumed", tone: "good" },
  stop: { label: "Stopped", tone: "danger" },
  return: { label: "Returned", tone: "neutral" },
  pending: { label: "Waiting", tone: "neutral" },
  decided: { label: "Decided", tone: "good" },
  withdrawn: { label: "Withdrawn", tone: "neutral" },
  expired: { label: "Expired", tone: "caution" },
  recorded: { label: "Recorded", tone: "neutral" },
};

export function outcomeOf(status: Status, verdict?: Verdict | null): { label: string; tone: Tone } {
  return OUTCOMES[verdict ?? status];
}
