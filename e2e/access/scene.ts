import { request } from "@playwright/test";
import type { MemberActor } from "@/lib/access/actor";
import { authenticateKey } from "@/lib/access/authenticate";
import { addMember, issueKey } from "@/lib/access/commands";
import { inviteMember, listInvitations } from "@/lib/access/invitations";
import { listKeys } from "@/lib/access/keys";
import { saveTeam } from "@/lib/access/teams";
import { groupBatch } from "@/lib/insights/refresh";
import { db } from "@/lib/platform/db";
import { saveRoutingRule } from "@/lib/routing/manage";
import { createRule } from "@/lib/standing-answers/manage";
import { approval } from "../support/client";
import { createOrganization, signIn } from "../support/fixtures";

async function headersOf(url: string, { email, api }: { email: string; api: { key: string } }) {
  const browser = await request.newContext();
  await signIn(browser, url, email);
  const { cookies } = await browser.storageState();
  await browser.dispose();
  return {
    authorization: `Bearer ${api.key}`,
    cookie: cookies.map(({ name, value }) => `${name}=${value}`).join("; "),
  };
}

/** An organization with one of each caller, and ways to make things to act on. */
export async function setScene(url: string) {
  const organization = await createOrganization(url);
  const elsewhere = await createOrganization(url);
  const { slug: org, admin, member } = organization;
  const owner = await organization.agentNamed("owner");
  const actor = (await authenticateKey(admin.api.key)) as MemberActor;
  const headers: Record<string, Record<string, string>> = {
    viewer: await headersOf(url, await member("Viewer", "viewer")),
    operator: await headersOf(url, await member("Operator", "operator")),
    manager: await headersOf(url, await member("Manager", "manager")),
    admin: await headersOf(url, admin),
    agent: { authorization: `Bearer ${owner.key}` },
    "another agent": { authorization: `Bearer ${organization.agent.key}` },
    outsider: await headersOf(url, elsewhere.admin),
    "signed out": {},
  };
  const pending = async (): Promise<string> => (await owner.raise(approval())).id;
  /** Three of a call that no one has made before, grouped and flagged. */
  async function repeated() {
    const call = approval({ order: crypto.randomUUID() });
    const [{ id }] = await Promise.all([owner.raise(call), owner.raise(call), owner.raise(call)]);
    while (await groupBatch());
    return owner.get(id);
  }
  const webhook = { type: "webhook", url: `${url}/api/v1/health`, agent: "owner" };
  const channel = async (): Promise<string> =>
    (await admin.api.succeed("POST", "/channels", webhook)).id;
  const make = {
    channel,
    async idleAgent() {
      await organization.agentNamed("idle");
      return "idle";
    },
    async promptiseRequest() {
      const body = { request_id: crypto.randomUUID(), tool_name: "look" };
      return (await owner.succeed("POST", "/promptise/approvals", body)).request_id;
    },
    team: () => saveTeam(actor, { name: crypto.randomUUID(), members: [] }),
    route: () => saveRoutingRule(actor, { name: "Alerts", match: { kinds: ["alert"] } }),
    async delivery(): Promise<string> {
      const channelId = await channel();
      await admin.api.post(await pending(), "answer", { verdict: "approve" });
      return (await db().delivery.findFirstOrThrow({ where: { channelId } })).id;
    },
    repeat: repeated,
    async offer() {
      const groupId = { in: [(await repeated()).group, (await repeated()).group] };
      const wordings = await db().wording.findMany({ where: { groupId } });
      return wordings.map(({ groupId: group, signature }) => ({ group, signature }));
    },
    group: async (): Promise<string> => (await repeated()).group,
    finding: async () => `repeated:${(await repeated()).group}`,
    rule: async () =>
      (await createRule(actor, { match: { question: "Which?" }, answer: { note: "This." } })).id,
    pending,
    approved: async (): Promise<string> =>
      (await admin.api.post(await pending(), "answer", { verdict: "approve" })).id,
    async key() {
      await issueKey({ org, fleet: true });
      return (await listKeys(actor))[0]?.id;
    },
    async invitation() {
      await inviteMember(actor, { email: "guest@example.com", role: "viewer" });
      return (await listInvitations(actor)).at(-1)?.id;
    },
    async bystander() {
      const email = `${crypto.randomUUID()}@example.com`;
      await addMember({ org, email, role: "viewer" });
      return (await db().user.findUniqueOrThrow({ where: { email } })).id;
    },
  };
  return {
    org,
    organizationId: actor.organization.id,
    webhook,
    outsidersOrg: elsewhere.slug,
    headers,
    make,
  };
}

export type Scene = Awaited<ReturnType<typeof setScene>>;
