import type { DeliveryEvent } from "@/lib/platform/outbox";

/** What a delivery was about, in words. */
export const EVENT_WORDS: Record<DeliveryEvent, string> = {
  raised: "Notice",
  long_pending: "Reminder",
  decided: "Decision",
  withdrawn: "Withdrawal",
  expired: "Expiry",
  budget_warning: "Budget notice",
  suspended: "Suspension notice",
  resumed: "Resumption notice",
  command: "Command",
  letter: "Invitation or password link",
};
