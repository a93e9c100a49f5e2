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
    explanation: "Still waiting, and still ageing. Each returns to the inbox by itself.",
    empty: { title: "Nothing snoozed", text: "What anyone snoozes waits here until its time." },
  },
  all: {
    path: "escalations",
    label: "Escalations",
    icon: List,
    empty: { title: "No escalations", text: "None has been raised yet." },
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
      "Decided, but the agent has not read the decision. It is kept until the agent does.",
    empty: { title: "All delivered", text: "Every decision has reached its agent." },
  },
  on_hold: {
    path: "on-hold",
    label: "On hold",
    icon: ArchiveRestore,
    explanation:
      "These approvals came from a backup and may have been used since. Each waits until someone says whether its call ran.",
    empty: { title: "Nothing on hold", text: "No approval from a backup waits to be confirmed." },
  },
  outcome_unknown: {
    path: "outcome-unknown",
    label: "Outcome unknown",
    icon: CircleHelp,
    explanation:
      "Approved and taken for execution, with no result reported. The call may or may not have run.",
    empty: { title: "All accounted for", text: "Every call taken for execution has a result." },
  },
};
