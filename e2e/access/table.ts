import { question } from "../support/client";
import { PASSWORD } from "../support/fixtures";
import type { Scene } from "./scene";

export const CALLERS = [
  "viewer",
  "operator",
  "manager",
  "admin",
  "agent",
  "another agent",
  "outsider",
  "signed out",
] as const;
export type Caller = (typeof CALLERS)[number];

const ADMINS: Caller[] = ["admin"];
const MANAGERS: Caller[] = ["manager", ...ADMINS];
const OPERATORS: Caller[] = ["operator", ...MANAGERS];
const MEMBERS: Caller[] = ["viewer", ...OPERATORS];
const PEOPLE: Caller[] = [...MEMBERS, "outsider"];
const OWNER: Caller[] = ["agent"];
const AGENTS: Caller[] = ["agent", "another agent"];
const ANYONE = CALLERS;

export interface Entry {
  allowed: readonly Caller[];
  /** A route's parameters and body, or an action's arguments. Made afresh for each caller. */
  send?: (scene: Scene, caller: Caller) => unknown;
}

const onPending = (body?: object) => async (scene: Scene) => ({ id: await scene.pending(), body });
const onApproved = (body?: object) => async (scene: Scene) => ({
  id: await scene.approved(),
  body,
});
const inOrg =
  (...values: unknown[]) =>
  (scene: Scene) => [scene.org, ...values];
const inOrgOn =
  (make: "pending" | "key" | "invitation" | "bystander", ...values: unknown[]) =>
  async (scene: Scene) => [scene.org, await scene[make](), ...values];

/** Every way into Holdpoint, and who gets through. An outsider is an admin of another organization. */
export const TABLE: Record<string, Entry> = {
  "GET /api/v1/health": { allowed: ANYONE },
  "GET /api/v1/openapi.json": { allowed: ANYONE },
  "GET /api/v1/docs": { allowed: ANYONE },
  "POST /api/v1/escalations": { allowed: AGENTS, send: () => ({ body: question() }) },
  "GET /api/v1/escalations": { allowed: [...PEOPLE, ...AGENTS] },
  "GET /api/v1/outcomes": { allowed: AGENTS },
  "GET /api/v1/escalations/:id": { allowed: [...MEMBERS, ...OWNER], send: onPending() },
  "POST /api/v1/escalations/:id/answer": {
    allowed: OPERATORS,
    send: onPending({ verdict: "approve" }),
  },
  "POST /api/v1/escalations/:id/withdraw": { allowed: OWNER, send: onPending() },
  "POST /api/v1/escalations/:id/ack": { allowed: OWNER, send: onApproved() },
  "POST /api/v1/escalations/:id/redeem": { allowed: OWNER, send: onApproved({ holder: "one" }) },
  "POST /api/v1/escalations/:id/result": { allowed: OWNER, send: onApproved({ status: "stale" }) },
  "PATCH /api/v1/agents/:id": {
    allowed: MANAGERS,
    send: () => ({ id: "owner", body: { requiredEvidence: [] } }),
  },

  "/api/v1/[[...path]]": { allowed: ANYONE },
  "/api/auth/[...nextauth]": { allowed: ANYONE },
  "/api/console/events": { allowed: PEOPLE },
  "/api/console/[org]/counts": { allowed: MEMBERS },
  "/api/console/[org]/escalations": { allowed: MEMBERS },
  "/api/console/[org]/escalations/[id]": { allowed: MEMBERS, send: onPending() },

  "/": { allowed: PEOPLE },
  "/icon.svg": { allowed: ANYONE },
  "/sign-in": { allowed: ANYONE },
  "/setup/[token]": { allowed: ANYONE },
  "/join/[token]": { allowed: ANYONE },
  "/[org]": { allowed: MEMBERS },
  "/[org]/[view]": { allowed: MEMBERS },
  "/[org]/escalations/[id]": { allowed: MEMBERS, send: onPending() },
  "/[org]/agents": { allowed: MEMBERS },
  "/[org]/agents/[name]": { allowed: MEMBERS },
  "/[org]/agents/[name]/history": { allowed: MEMBERS },
  "/[org]/agents/[name]/settings": { allowed: MEMBERS },
  "/[org]/settings": { allowed: MEMBERS },
  "/[org]/settings/members": { allowed: MEMBERS },
  "/[org]/settings/keys": { allowed: ADMINS },
  "/[org]/settings/account": { allowed: MEMBERS },

  answerAction: { allowed: OPERATORS, send: inOrgOn("pending", '{"verdict": "approve"}') },
  markOpenedAction: { allowed: MEMBERS, send: inOrgOn("pending") },
  revealAction: { allowed: MANAGERS, send: inOrgOn("pending") },
  updateAgentAction: { allowed: MANAGERS, send: inOrg("owner", { requiredEvidence: [] }) },
  createOrganizationAction: {
    allowed: ADMINS,
    send: (scene) => [scene.org, { name: `${scene.org} two` }],
  },
  renameOrganizationAction: { allowed: ADMINS, send: inOrg({ name: "Renamed" }) },
  setMaskingPolicyAction: {
    allowed: ADMINS,
    send: inOrg({ hiddenPaths: [], hideEmails: true, hidePhones: true }),
  },
  inviteAction: { allowed: ADMINS, send: inOrg({ email: "new@example.com", role: "admin" }) },
  withdrawInvitationAction: { allowed: ADMINS, send: inOrgOn("invitation") },
  changeRoleAction: {
    allowed: ADMINS,
    send: async (scene) => [scene.org, { id: await scene.bystander(), role: "admin" }],
  },
  removeMemberAction: { allowed: ADMINS, send: inOrgOn("bystander") },
  createKeyAction: { allowed: ADMINS, send: inOrg({ kind: "fleet" }) },
  revokeKeyAction: { allowed: ADMINS, send: inOrgOn("key") },
  renameSelfAction: { allowed: PEOPLE, send: () => [{ name: "Renamed" }] },
  endSignInAction: { allowed: PEOPLE, send: () => [crypto.randomUUID()] },
  changePasswordAction: {
    allowed: PEOPLE,
    send: () => [{ current: PASSWORD, password: PASSWORD }],
  },
  signOutAction: { allowed: PEOPLE, send: () => [] },
  // For these, who calls is beside the point: without the password or the link, no one gets in.
  signInAction: {
    allowed: [],
    send: () => [{ email: `${crypto.randomUUID()}@example.com`, password: PASSWORD }],
  },
  setUpAction: {
    allowed: [],
    send: () => [
      "guess",
      { organization: "Mine", name: "Me", email: "me@example.com", password: PASSWORD },
    ],
  },
  joinAction: { allowed: [], send: () => ["guess", { name: "Me", password: PASSWORD }] },
};
