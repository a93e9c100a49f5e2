import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { addMember } from "@/lib/access/commands";
import { removeMember } from "@/lib/access/members";
import { signInAs } from "@/lib/access/sign-ins";
import { config } from "@/lib/config";
import { reveal } from "@/lib/escalations/review";
import { auditCsv, listAudit } from "@/lib/records/audit";
import { setRetention } from "@/lib/records/retention";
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
  await reveal(grace.actor, id);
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
