import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { addMember } from "@/lib/access/commands";
import { inviteMember } from "@/lib/access/invitations";
import { listKeys, revokeKey } from "@/lib/access/keys";
import { changeRole, removeMember } from "@/lib/access/members";
import { signInAs } from "@/lib/access/sign-ins";
import { removeTeam, saveTeam } from "@/lib/access/teams";
import { revealHiddenValues } from "@/lib/answering/review";
import { updateAgent, updateOrganizationPolicy } from "@/lib/escalations/update-settings";
import { suspendAgent } from "@/lib/gate/suspend";
import { config } from "@/lib/platform/config";
import { listEventsAuditedAs, listEventsErasedWith } from "@/lib/platform/history-events";
import { auditCsv, listAudit } from "@/lib/records/audit";
import { saveRoutingRule } from "@/lib/routing/manage";
import { renameOrganization, setRetention } from "@/lib/settings/organization";
import { inSeconds, passTime, serveApi } from "../support/api";
import { atOnce } from "../support/client";
import { query } from "../support/database";
import { APPROVAL, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

test("lists decisions, reveals, settings and sign-ins, by kind, person and time", async () => {
  const { member, newMember, decided } = await createTeam();
  const grace = await newMember("manager", "Grace");
  const { id } = await decided({ ...APPROVAL, title: "Refund 812" }, REJECT);
  await revealHiddenValues(grace.actor, id);
  await setRetention(member.actor, { days: 90 });
  await signInAs(grace.actor.id, "");
  const others = await createTeam();
  await others.decided(APPROVAL, REJECT);
  await signInAs(others.member.actor.id, "");

  const list = async (filter: object) => (await listAudit(member.actor, filter)).items;
  const events = async (filter: object) => (await list(filter)).map(({ event }) => event);
  expect((await events({})).slice(0, 5)).toEqual([
    "signed_in",
    "retention_set",
    "revealed",
    "decided",
    "key_created",
  ]);
  expect(await list({ kind: "decisions" })).toMatchObject([
    { title: "Refund 812", verdict: "reject", actorEmail: member.actor.email },
  ]);
  expect(await events({ who: "grac" })).toEqual(["signed_in", "revealed"]);
  expect(await events({ who: grace.actor.email, kind: "reveals" })).toEqual(["revealed"]);
  expect(await events({ who: "GRACE@acme" })).toEqual(["signed_in", "revealed"]);
  expect(await events({ from: inSeconds(60) })).toEqual([]);
  expect(await events({ to: inSeconds(-3600) })).toEqual([]);
});

test("shows the sign-ins from each time that someone was a member, and no others", async () => {
  const [{ member, org }, others] = [await createTeam(), await createTeam()];
  const { id, email } = others.member.actor;
  async function signInWith(browser: string) {
    passTime(1);
    await signInAs(id, browser);
    passTime(1);
  }
  const shown = async () =>
    (await listAudit(member.actor, { kind: "accounts" })).items.map(
      ({ detail }) => JSON.parse(detail).device,
    );

  await signInWith("Safari");
  await addMember({ org, email, role: "viewer" });
  await signInWith("Firefox");
  await removeMember(member.actor, id);
  await signInWith("Safari");
  expect(await shown()).toEqual(["Firefox"]);
  await addMember({ org, email, role: "viewer" });
  await signInWith("Chrome");
  expect(await shown()).toEqual(["Chrome", "Firefox"]);
});

async function auditedTeam() {
  const team = await createTeam();
  const admin = team.member.actor;
  const entries = async () => (await listAudit(admin, {})).items;
  return { ...team, admin, entries, latest: async () => (await entries())[0] };
}

test("names the key, agent or team that an entry is about", async () => {
  const { admin, agent, latest } = await auditedTeam();
  await suspendAgent(admin, "billing-bot", {});
  expect(await latest()).toMatchObject({ event: "suspended", subject: "billing-bot" });
  await removeTeam(admin, await saveTeam(admin, { name: "Refunds", members: [] }));
  expect(await latest()).toMatchObject({ event: "team_removed", subject: "Refunds" });

  const [{ id, hint }] = await listKeys(admin, { agentId: agent.actor.id });
  await revokeKey(admin, id);
  const subject = `agent key ending in ${hint}, of billing-bot`;
  expect(await latest()).toMatchObject({ event: "key_revoked", subject });
  expect(await text(auditCsv(admin, {}))).toContain(subject);
});

test("a change keeps its old value", async () => {
  const { admin, org, newMember, latest } = await auditedTeam();
  async function expectChange(work: Promise<unknown>, field: unknown, from: unknown, to: unknown) {
    await work;
    expect(JSON.parse((await latest()).detail).changes).toContainEqual({ field, from, to });
  }
  const { id, email } = (await newMember("viewer")).actor;
  await expectChange(changeRole(admin, { id, role: "manager" }), "role", "viewer", "manager");
  await expectChange(renameOrganization(admin, { name: "Acme" }), "name", org, "Acme");
  await setRetention(admin, { days: 90 });
  await expectChange(setRetention(admin, { days: 7 }), "retentionDays", 90, 7);
  const twoPerson = ["refund"];
  await expectChange(updateOrganizationPolicy(admin, { twoPerson }), "twoPerson", [], twoPerson);

  const setRefund = (refund) => updateAgent(admin, "billing-bot", { capabilities: { refund } });
  await setRefund("deny");
  await expectChange(setRefund("allow"), "capabilities.refund", "deny", "allow");

  const team = await saveTeam(admin, { name: "Refunds", members: [id] });
  await expectChange(saveTeam(admin, { id: team, members: [] }), "members", [email], []);
  const rule = { name: "Refunds", match: {}, owner: { type: "team", id: team }, restricted: true };
  const opened = { ...rule, id: await saveRoutingRule(admin, rule), restricted: false };
  const field = expect.stringMatching(/Refunds.*restricted$/);
  await expectChange(saveRoutingRule(admin, opened), field, true, false);
});

test("records an invitation that is replaced, or that goes with its admin", async () => {
  const { admin, newMember, entries } = await auditedTeam();
  const eve = (await newMember("admin", "Eve")).actor;
  const email = "guest@example.com";
  await inviteMember(eve, { email, role: "viewer" });
  await inviteMember(eve, { email, role: "admin" });
  await removeMember(admin, eve.id);
  expect((await entries()).filter(({ event }) => event === "invitation_withdrawn")).toMatchObject([
    { actorName: "Ada", subject: email, detail: expect.stringContaining("no longer an admin") },
    { actorName: "Eve", subject: email, detail: expect.stringContaining("replaced") },
  ]);
});

test("pages without gaps, and exports formulas as text", async () => {
  const { member, decided } = await createTeam();
  await atOnce(60, () => decided({ ...APPROVAL, title: "=SUM(A1)" }, REJECT));
  const first = await listAudit(member.actor, { kind: "decisions" });
  const second = await listAudit(member.actor, { kind: "decisions", cursor: first.next });
  expect(new Set([...first.items, ...second.items].map(({ id }) => id)).size).toBe(60);
  expect(second.next).toBeNull();
  const csv = await text(auditCsv(member.actor, { kind: "decisions" }));
  expect(csv.match(/"'=SUM\(A1\)"/g)).toHaveLength(60);
});

test.each([
  'DELETE FROM "HistoryEntry"',
  'TRUNCATE "HistoryEntry"',
  `UPDATE "HistoryEntry" SET "actorName" = 'Someone else'`,
  `UPDATE "HistoryEntry" SET detail = NULL WHERE event = 'role_set'`,
])("the database refuses %s", async (statement) => {
  await createTeam();
  await expect(query(config().databaseUrl, statement)).rejects.toThrow("append-only");
});

test("the database's indexes and trigger name the events as they are classified", async () => {
  const eventsIn = async (statement) => {
    const rows = await query(config().databaseUrl, statement);
    return rows.flatMap(({ text }) => text.match(/(?<=')[a-z_]+(?=')/g) ?? []);
  };
  const indexed = await eventsIn(
    `SELECT indexdef AS text FROM pg_indexes WHERE tablename = 'HistoryEntry'`,
  );
  const audited = (["decisions", "reveals", "settings"] as const).flatMap(listEventsAuditedAs);
  expect(indexed).toEqual(expect.arrayContaining(audited));
  const blankable = await eventsIn(
    `SELECT prosrc AS text FROM pg_proc WHERE proname = 'refuse_to_rewrite_history'`,
  );
  expect(blankable.sort()).toEqual(listEventsErasedWith("everything").sort());
});
