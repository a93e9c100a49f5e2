import type { AuditKind } from "../platform/history-events";

export const AUDIT_KINDS: Record<AuditKind, string> = {
  decisions: "Decisions",
  reveals: "Reveals and erasures",
  settings: "Settings",
  accounts: "Sign-ins and accounts",
};
