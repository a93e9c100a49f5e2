import {
  AlarmClock,
  ArchiveRestore,
  CircleHelp,
  History,
  Inbox,
  List,
  type LucideIcon,
  MailWarning,
} from "lucide-react";
import type { View } from "@/lib/escalations/vocabulary";

interface ViewPage {
  path: string;
  label: string;
  icon: LucideIcon;
  /** Above the list, where the label does not explain itself. */
  explanation?: string;
  empty: { title: string; text: string };
}

export const VIEW_PAGES: Record<View, ViewPage> = {
  inbox: {
    path: "inbox",
    label: "Inbox",
    icon: Inbox,
    empty: {
      title: "All clear",
      text: "Nothing is waiting. New escalations appear here as they arrive.",
    },
  },
  snoozed: {
    path: "snoozed",
    label: "Snoozed",
    icon: AlarmClock,
    explanation:
      "These escalations are still waiting, and their waiting time still counts. Each returns to the inbox when its snooze ends.",
    empty: {
      title: "Nothing snoozed",
      text: "An escalation that anyone snoozes waits here until its snooze ends.",
    },
  },
  all: {
    path: "escalations",
    label: "Escalations",
    icon: List,
    empty: { title: "No escalations", text: "No agent has raised an escalation yet." },
  },
  history: {
    path: "history",
    label: "History",
    icon: History,
    empty: {
      title: "Nothing closed yet",
      text: "Answered, withdrawn and expired escalations are kept here.",
    },
  },
  not_picked_up: {
    path: "not-picked-up",
    label: "Not picked up",
    icon: MailWarning,
    explanation:
      "These escalations are decided, but their agents have not picked up the decisions. Each decision is kept until it is picked up.",
    empty: { title: "All picked up", text: "Agents have picked up every decision." },
  },
  on_hold: {
    path: "on-hold",
    label: "On hold",
    icon: ArchiveRestore,
    explanation:
      "These approvals came from a backup and may have been used since. Each waits until someone says whether its call ran.",
    empty: {
      title: "Nothing on hold",
      text: "No approval from a backup is waiting to be confirmed.",
    },
  },
  outcome_unknown: {
    path: "outcome-unknown",
    label: "Outcome unknown",
    icon: CircleHelp,
    explanation:
      "Agents took these approvals to run the calls, but have reported no result. Each call may or may not have run.",
    empty: {
      title: "All accounted for",
      text: "Agents have reported a result for every approval that they took.",
    },
  },
};
