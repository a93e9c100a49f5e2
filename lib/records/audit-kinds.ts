export const AUDIT_KINDS = {
  decisions: "Decisions",
  reveals: "Reveals and erasures",
  settings: "Settings",
  accounts: "Sign-ins and accounts",
};

export type AuditKind = keyof typeof AUDIT_KINDS;
