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

const onPending = (body?: object) => async (scene: Scene) => ({
  id: await scene.make.pending(),
  body,
});
const onApproved = (body?: object) => async (scene: Scene) => ({
  id: await scene.make.approved(),
  body,
});
const on = (make: keyof Scene["make"]) => async (scene: Scene) => ({
  id: await scene.make[make](),
});
const inOrg =
  (...values: unknown[]) =>
  (scene: Scene) => [scene.org, ...values];
const inOrgOn =
  (make: keyof Scene["make"], ...values: unknown[]) =>
  async (scene: Scene) => [scene.org, await scene.make[make](), ...values];

/** Every way into Holdpoint, and who gets through. An outsider is an admin of another organization. */
export const TABLE: Record<string, Entry> = {
  "GET /api/v1/health": { allowed: ANYONE },
  "GET /api/v1/health/live": { allowed: ANYONE },
  // Only the metrics token gets in.
  "GET /api/v1/prometheus": { allowed: [] },
  "GET /api/v1/openapi.json": { allowed: ANYONE },
  "GET /api/v1/docs": { allowed: ANYONE },
  "POST /api/v1/escalations": { allowed: AGENTS, send: () => ({ body: question() }) },
  "GET /api/v1/escalations": { allowed: [...PEOPLE, ...AGENTS] },
  "POST /api/v1/mcp": {
    allowed: AGENTS,
    send: () => ({ body: { jsonrpc: "2.0", id: 1, method: "tools/list" } }),
  },
  "GET /api/v1/outcomes": { allowed: AGENTS },
  "GET /api/v1/escalations/:id": { allowed: [...MEMBERS, ...OWNER], send: onPending() },
  "POST /api/v1/escalations/:id/answer": {
    allowed: OPERATORS,
    send: onPending({ verdict: "approve" }),
  },
  "POST /api/v1/answers": {
    allowed: [...OPERATORS, "outsider"],
    send: () => ({ body: { ids: [], answer: { verdict: "approve" } } }),
  },
  "POST /api/v1/escalations/:id/claim": { allowed: OPERATORS, send: onPending() },
  "POST /api/v1/escalations/:id/release": { allowed: OPERATORS, send: onPending() },
  "POST /api/v1/escalations/:id/assign": { allowed: OPERATORS, send: onPending({ to: null }) },
  "POST /api/v1/escalations/:id/snooze": { allowed: OPERATORS, send: onPending({ until: null }) },
  "POST /api/v1/escalations/:id/note": { allowed: OPERATORS, send: onPending({ note: "Hm" }) },
  "POST /api/v1/escalations/:id/withdraw": { allowed: OWNER, send: onPending() },
  "POST /api/v1/escalations/:id/ack": { allowed: OWNER, send: onApproved() },
  "POST /api/v1/escalations/:id/redeem": { allowed: OWNER, send: onApproved({ holder: "one" }) },
  "POST /api/v1/escalations/:id/result": { allowed: OWNER, send: onApproved({ status: "stale" }) },
  "POST /api/v1/escalations/:id/confirm": { allowed: OPERATORS, send: onApproved({ ran: false }) },
  "PATCH /api/v1/agents/:id": {
    allowed: MANAGERS,
    send: () => ({ id: "owner", body: { requiredEvidence: [] } }),
  },

  "POST /api/v1/gate": {
    allowed: AGENTS,
    send: () => ({ body: { key: crypto.randomUUID(), action: { tool: "look", arguments: {} } } }),
  },
  "POST /api/v1/runs": { allowed: AGENTS, send: () => ({ body: { id: "one", event: "start" } }) },
  "POST /api/v1/tools": { allowed: AGENTS, send: () => ({ body: { tools: ["look"] } }) },
  "GET /api/v1/agents/:id/status": { allowed: MEMBERS, send: () => ({ id: "owner" }) },
  "POST /api/v1/agents/:id/suspend": { allowed: OPERATORS, send: on("idleAgent") },
  "POST /api/v1/agents/:id/resume": { allowed: OPERATORS, send: on("idleAgent") },
  "POST /api/v1/promptise/approvals": {
    allowed: AGENTS,
    send: () => ({ body: { request_id: "one", tool_name: "look" } }),
  },
  "GET /api/v1/promptise/approvals/:id": { allowed: OWNER, send: on("promptiseRequest") },
  // Only its token gets in.
  "POST /api/v1/hooks/promptise/:id": { allowed: [], send: () => ({ id: "guess" }) },
  "GET /api/v1/agents/:id": { allowed: MEMBERS, send: () => ({ id: "owner" }) },
  // These have no id: each caller reaches only their own organization.
  "GET /api/v1/organization": { allowed: PEOPLE },
  "PATCH /api/v1/organization": { allowed: [...MANAGERS, "outsider"] },
  "GET /api/v1/guidance": { allowed: AGENTS },
  "GET /api/v1/metrics": { allowed: PEOPLE },
  "GET /api/v1/findings": { allowed: PEOPLE },
  "GET /api/v1/standing-answers": { allowed: PEOPLE },
  "POST /api/v1/standing-answers": {
    allowed: MANAGERS,
    send: () => ({ body: { agent: "owner", instruction: "Be brief." } }),
  },
  "POST /api/v1/standing-answers/:id/revoke": { allowed: MANAGERS, send: on("rule") },
  "GET /api/v1/assignments": { allowed: AGENTS },
  "GET /api/v1/channels": { allowed: [...ADMINS, "outsider"] },
  "POST /api/v1/channels": { allowed: ADMINS, send: (scene) => ({ body: scene.webhook }) },
  "PATCH /api/v1/channels/:id": {
    allowed: ADMINS,
    send: async (scene) => ({ ...(await on("channel")(scene)), body: {} }),
  },
  "POST /api/v1/channels/:id/test": { allowed: ADMINS, send: on("channel") },
  "POST /api/v1/channels/:id/remove": { allowed: ADMINS, send: on("channel") },
  "GET /api/v1/deliveries": { allowed: [...MANAGERS, "outsider"] },
  "POST /api/v1/deliveries/:id/resend": { allowed: ADMINS, send: on("delivery") },
  // Only Slack's signature gets in.
  "POST /api/v1/hooks/slack/:id": { allowed: [], send: (scene) => ({ id: scene.organizationId }) },

  "/api/v1/[[...path]]": { allowed: ANYONE },
  "/api/auth/[...nextauth]": { allowed: ANYONE },
  "/api/console/events": { allowed: PEOPLE },
  "/api/console/[org]/agents/[name]": { allowed: MEMBERS },
  "/api/console/[org]/counts": { allowed: MEMBERS },
  "/api/console/[org]/escalations": { allowed: MEMBERS },
  "/api/console/[org]/escalations/[id]": { allowed: MEMBERS, send: onPending() },
  "/api/console/[org]/escalations/[id]/precedent": { allowed: MEMBERS, send: onPending() },
  "/api/console/[org]/escalations/[id]/assignees": { allowed: MEMBERS, send: onPending() },
  "/api/console/[org]/escalations/[id]/answer": {
    allowed: OPERATORS,
    send: onPending({ verdict: "approve" }),
  },
  "/api/console/[org]/answers": {
    allowed: OPERATORS,
    send: () => ({ body: { ids: [], answer: { verdict: "approve" } } }),
  },
  "/api/console/[org]/side-by-side": { allowed: MEMBERS },
  "/api/console/[org]/escalations.csv": { allowed: MEMBERS },
  "/api/console/[org]/metrics": { allowed: MEMBERS },
  "/api/console/[org]/metrics.csv": { allowed: MEMBERS },
  "/api/console/[org]/audit": { allowed: ADMINS },
  "/api/console/[org]/audit.csv": { allowed: ADMINS },
  "/api/console/[org]/deliveries": { allowed: MANAGERS },
  "/api/console/[org]/findings": { allowed: MEMBERS },
  "/api/console/[org]/look-alikes": { allowed: MEMBERS },
  "/api/console/[org]/groups": { allowed: MEMBERS, send: () => ({ query: "?q=refund" }) },

  "/": { allowed: PEOPLE },
  "/manifest.webmanifest": { allowed: ANYONE },
  "/icon.svg": { allowed: ANYONE },
  "/sign-in": { allowed: ANYONE },
  "/setup/[token]": { allowed: ANYONE },
  "/join/[token]": { allowed: ANYONE },
  "/[org]": { allowed: MEMBERS },
  "/[org]/[view]": { allowed: MEMBERS },
  "/[org]/escalations/[id]": { allowed: MEMBERS, send: onPending() },
  "/[org]/agents": { allowed: MEMBERS },
  "/[org]/agents/[name]": { allowed: MEMBERS },
  "/[org]/agents/[name]/gate": { allowed: MEMBERS },
  "/[org]/agents/[name]/connect": { allowed: MEMBERS },
  "/[org]/agents/[name]/history": { allowed: MEMBERS },
  "/[org]/agents/[name]/settings": { allowed: MEMBERS },
  "/[org]/findings": { allowed: MEMBERS },
  "/[org]/dashboards": { allowed: MEMBERS },
  "/[org]/dashboards/[section]": { allowed: MEMBERS },
  "/[org]/groups/[id]": { allowed: MEMBERS, send: on("group") },
  "/[org]/standing-answers": { allowed: MEMBERS },
  "/[org]/standing-answers/new": { allowed: MANAGERS },
  "/[org]/settings/flags": { allowed: MEMBERS },
  "/forgot-password": { allowed: ANYONE },
  "/[org]/settings/teams": { allowed: MEMBERS },
  "/[org]/settings/routing": { allowed: MEMBERS },
  "/[org]/settings/routing/[id]": { allowed: MANAGERS, send: on("route") },
  "/[org]/settings/channels": { allowed: ADMINS },
  "/[org]/settings/deliveries": { allowed: MANAGERS },
  "/[org]/settings": { allowed: MEMBERS },
  "/[org]/settings/members": { allowed: MEMBERS },
  "/[org]/settings/audit": { allowed: ADMINS },
  "/[org]/settings/keys": { allowed: ADMINS },
  "/[org]/settings/account": { allowed: MEMBERS },

  markOpenedAction: { allowed: MEMBERS, send: inOrgOn("pending") },
  markClosedAction: { allowed: MEMBERS, send: inOrgOn("pending") },
  claimAction: { allowed: OPERATORS, send: inOrgOn("pending") },
  releaseAction: { allowed: OPERATORS, send: inOrgOn("pending") },
  assignAction: { allowed: OPERATORS, send: inOrgOn("pending", null) },
  snoozeAction: { allowed: OPERATORS, send: inOrgOn("pending", null) },
  addNoteAction: { allowed: OPERATORS, send: inOrgOn("pending", "Hm") },
  revealAction: { allowed: MANAGERS, send: inOrgOn("pending") },
  updateAgentAction: { allowed: MANAGERS, send: inOrg("owner", { requiredEvidence: [] }) },
  suspendAgentAction: { allowed: OPERATORS, send: inOrgOn("idleAgent") },
  resumeAgentAction: { allowed: OPERATORS, send: inOrgOn("idleAgent") },
  updatePolicyAction: { allowed: MANAGERS, send: inOrg({ alwaysReview: [] }) },
  createRuleAction: {
    allowed: MANAGERS,
    send: inOrg('{"agent": "owner", "instruction": "Be brief."}'),
  },
  replayRuleAction: { allowed: MANAGERS, send: inOrg('{"instruction": "Be brief."}') },
  draftCallAction: { allowed: MANAGERS, send: inOrg("refund", "") },
  revokeRuleAction: { allowed: MANAGERS, send: inOrgOn("rule") },
  addWordingAction: { allowed: MANAGERS, send: inOrgOn("rule", "In other words?") },
  settleFindingAction: { allowed: MANAGERS, send: inOrgOn("finding", "dismissed") },
  splitGroupAction: {
    allowed: OPERATORS,
    send: async (scene) => {
      const { id, group } = await scene.make.repeat();
      return [scene.org, id, { group }];
    },
  },
  confirmLookAlikeAction: { allowed: OPERATORS, send: inOrgOn("offer") },
  refuseLookAlikeAction: { allowed: OPERATORS, send: inOrgOn("offer") },
  mergeGroupsAction: {
    allowed: OPERATORS,
    send: async (scene) => [scene.org, await scene.make.group(), await scene.make.group()],
  },
  saveRoutingRuleAction: {
    allowed: MANAGERS,
    send: async (scene) => [scene.org, { id: await scene.make.route(), name: "Renamed" }],
  },
  replayRoutingRuleAction: { allowed: MANAGERS, send: inOrg({ name: "Draft" }) },
  rearrangeRoutingRuleAction: { allowed: MANAGERS, send: inOrgOn("route", "removed") },
  saveFallbackAction: { allowed: MANAGERS, send: inOrg({}) },
  saveTeamAction: {
    allowed: MANAGERS,
    send: async (scene) => [
      scene.org,
      { id: await scene.make.team(), name: crypto.randomUUID(), members: [] },
    ],
  },
  removeTeamAction: { allowed: MANAGERS, send: inOrgOn("team") },
  setAvailabilityAction: {
    allowed: MANAGERS,
    send: async (scene) => [scene.org, { id: await scene.make.bystander(), away: true }],
  },
  createChannelAction: { allowed: ADMINS, send: (scene) => [scene.org, scene.webhook] },
  editChannelAction: {
    allowed: ADMINS,
    send: async (scene) => [...(await inOrgOn("channel")(scene)), {}, {}],
  },
  testChannelAction: { allowed: ADMINS, send: inOrgOn("channel") },
  removeChannelAction: { allowed: ADMINS, send: inOrgOn("channel") },
  resendDeliveryAction: { allowed: ADMINS, send: inOrgOn("delivery") },
  setSlackLinkAction: { allowed: MEMBERS, send: inOrg(false) },
  requestPasswordResetAction: { allowed: ANYONE, send: () => [{ email: "nobody@example.com" }] },
  createOrganizationAction: {
    allowed: ADMINS,
    send: (scene) => [scene.org, { name: `${scene.org} two` }],
  },
  renameOrganizationAction: { allowed: ADMINS, send: inOrg({ name: "Renamed" }) },
  setRetentionAction: { allowed: ADMINS, send: inOrg({ days: null }) },
  confirmRestoredAction: { allowed: OPERATORS, send: inOrgOn("approved", { ran: false }) },
  eraseAction: { allowed: ADMINS, send: inOrgOn("approved", { extent: "evidence" }) },
  setMaskingPolicyAction: {
    allowed: ADMINS,
    send: inOrg({ hiddenPaths: [], hideEmails: true, hidePhones: true }),
  },
  inviteAction: { allowed: ADMINS, send: inOrg({ email: "new@example.com", role: "admin" }) },
  withdrawInvitationAction: { allowed: ADMINS, send: inOrgOn("invitation") },
  changeRoleAction: {
    allowed: ADMINS,
    send: async (scene) => [scene.org, { id: await scene.make.bystander(), role: "admin" }],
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
  // This installation has no identity provider.
  singleSignOnAction: { allowed: [], send: () => ["/"] },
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
