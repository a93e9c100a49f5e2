import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { db } from "@/lib/platform/db";
import { routingOf } from "@/lib/routing/match";
import { readDirectory } from "@/lib/settings/directory";
import { addChannel, createOffice, current, person } from "../routing/support";
import { serveApi } from "../support/api";

// Only the cookie is stood in for. The actions, operations and database are the real ones.
const session = vi.hoisted(() => ({ member: undefined }));
vi.mock("next/headers", () => ({ headers: async () => new Headers() }));
vi.mock("@/app/_server/session", () => ({
  currentMember: async () => session.member,
  currentSession: async () => ({ person: session.member }),
}));

serveApi();

const CONSOLE = new URL("../../app/(console)/[org]/", import.meta.url);
const ABOUT_ESCALATIONS = /^(escalations|findings|groups)\//;
const files = readdirSync(CONSOLE, { recursive: true, encoding: "utf8" }).filter(
  (file) => file.endsWith("actions.ts") && !ABOUT_ESCALATIONS.test(file),
);
const actions = Object.assign(
  {},
  ...(await Promise.all(files.map((file) => import(new URL(file, CONSOLE).pathname)))),
);

const AGENT = "billing-bot";

async function openOffice() {
  const office = await createOffice();
  const { org, member, grace, payments } = office;
  for (const name of ["First", "Second", "Third"]) await office.rule({ name });
  await addChannel(office, "Hook");

  /** Everything that a settings page could show. */
  async function readCopy() {
    session.member = await current(member);
    const { organization, name } = session.member;
    const { members, teams } = await readDirectory(organization.id);
    const [channel] = (await member.get("/channels")).body.items;
    const inPayments = members.filter(({ teamIds }) => teamIds.includes(payments.id));
    return {
      ...routingOf(organization),
      organization,
      channel: { id: channel.id, name: channel.name, target: channel.target },
      days: organization.retentionDays,
      policy: (await member.get("/organization")).body,
      agent: await db().agent.findFirstOrThrow({ where: { organizationId: organization.id } }),
      status: (await member.get(`/agents/${AGENT}/status`)).body,
      team: { name: teams[0].name, members: inPayments.map(({ id }) => id).sort() },
      grace: members.find(({ id }) => id === grace.actor.id),
      me: { ...members.find(({ id }) => id === member.actor.id), name },
    };
  }
  return { ...office, org, readCopy };
}

// Each case makes two changes from the same copy. Either both are kept, or the second is refused.
const merged = (first, second, kept) => ({ first, second, kept });
const refused = (first, second) => ({ first, second });

const onAgent =
  (change) =>
  (office, { agent }) => [office.org, AGENT, change, agent];
const onTool = (capability) => (office) => [
  office.org,
  AGENT,
  { capabilities: { wipe: capability } },
  { capabilities: { wipe: "approve" } },
];
const onPolicy =
  (change) =>
  (office, { policy }) => [office.org, change, policy];
const onChannel =
  (change) =>
  (office, { channel: { id, name, target } }) => [office.org, id, change, { name, target }];
const onOrganization =
  (change) =>
  (office, { organization }) => [office.org, change, organization];
const onRetention = (days) => (office, copy) => [office.org, { days }, { days: copy.days }];
const onRole =
  (role) =>
  (office, { grace }) => [office.org, { id: grace.id, role }, grace];
const onSelf =
  (name) =>
  (_office, { me }) => [{ name }, me];
const onTeam =
  (change) =>
  (office, { team }) => [office.org, { id: office.payments.id, ...change(office) }, team];
const onRule =
  (place, change) =>
  (office, { rules }) => [office.org, { ...rules[place], ...change }, rules[place]];
const onOrder =
  (place, to) =>
  (office, { rules }) => [office.org, rules[place].id, to, rules];
const onFallback =
  (change) =>
  (office, { fallback }) => [office.org, { ...fallback, ...change(office) }, fallback];
const onAvailability = (change) => (office) => [office.org, change];

const CASES = {
  updateAgentAction: [
    merged(onAgent({ limits: { runsPerDay: 30 } }), onAgent({ limits: { costPerDay: 5 } }), {
      agent: { limits: { runsPerDay: 30, costPerDay: 5 } },
    }),
    merged(onAgent({ irreversible: ["a"] }), onAgent({ irreversible: ["b"] }), {
      agent: { irreversible: ["a", "b"] },
    }),
    merged(onAgent({ requiredEvidence: ["goal"] }), onAgent({ requiredEvidence: ["trigger"] }), {
      agent: { requiredEvidence: ["goal", "trigger"] },
    }),
    refused(onAgent({ limits: { runsPerDay: 30 } }), onAgent({ limits: { runsPerDay: null } })),
    refused(onAgent({ targets: { high: 60 } }), onAgent({ targets: { high: 120 } })),
    refused(onTool("deny"), onTool("allow")),
  ],
  resumeAgentAction: [
    {
      ...refused(
        (office) => [office.org, AGENT],
        (office, { status }) => [office.org, AGENT, status],
      ),
      firstAction: "suspendAgentAction",
    },
  ],
  updatePolicyAction: [
    merged(onPolicy({ twoPerson: ["wire"] }), onPolicy({ twoPerson: ["wipe"] }), {
      policy: { twoPerson: ["wire", "wipe"] },
    }),
    merged(onPolicy({ alwaysReview: ["wire"] }), onPolicy({ alwaysReview: [] }), {
      policy: { alwaysReview: ["wire"] },
    }),
    merged(onPolicy({ targets: { high: 60 } }), onPolicy({ targets: { low: 600 } }), {
      policy: { targets: { high: 60, low: 600 } },
    }),
    refused(
      onPolicy({ thresholds: { windowDays: 7 } }),
      onPolicy({ thresholds: { windowDays: 9 } }),
    ),
  ],
  setMaskingPolicyAction: [
    merged(
      onOrganization({ hideEmails: true, hiddenPaths: ["/ssn"] }),
      onOrganization({ hidePhones: true, hiddenPaths: ["/dob"] }),
      { organization: { hideEmails: true, hidePhones: true, hiddenPaths: ["/ssn", "/dob"] } },
    ),
    refused(
      onOrganization({ hideEmails: true }),
      onOrganization({ hideEmails: false, hidePhones: true }),
    ),
  ],
  renameOrganizationAction: [
    refused(onOrganization({ name: "One" }), onOrganization({ name: "Two" })),
  ],
  setRetentionAction: [refused(onRetention(365), onRetention(7))],
  changeRoleAction: [refused(onRole("viewer"), onRole("manager"))],
  renameSelfAction: [refused(onSelf("Ada King"), onSelf("Ada Byron"))],
  saveTeamAction: [
    merged(
      onTeam(() => ({ name: "Money", members: [] })),
      onTeam(({ grace, linus }) => ({ members: [grace.actor.id, linus.actor.id] })),
      { team: { name: "Money", members: [expect.any(String)] }, grace: { teamIds: [] } },
    ),
    refused(
      onTeam(() => ({ name: "Money" })),
      onTeam(() => ({ name: "Billing" })),
    ),
  ],
  setAvailabilityAction: [
    merged(onAvailability({ away: true }), onAvailability({ emailLevel: "off" }), {
      me: { away: true, emailLevel: "off" },
    }),
  ],
  saveRoutingRuleAction: [
    merged(onRule(0, { name: "One" }), onRule(1, { name: "Two" }), {
      rules: [{ name: "One" }, { name: "Two" }, { name: "Third" }],
    }),
    refused(onRule(0, { channels: [] }), onRule(0, { name: "One" })),
  ],
  rearrangeRoutingRuleAction: [
    refused(onOrder(0, "later"), onOrder(1, "later")),
    {
      ...refused(onRule(0, { name: "Now needed" }), onOrder(0, "removed")),
      firstAction: "saveRoutingRuleAction",
    },
  ],
  editChannelAction: [refused(onChannel({ name: "Ledger" }), onChannel({ name: "Books" }))],
  saveFallbackAction: [
    refused(
      onFallback(({ grace }) => ({ owner: person(grace) })),
      onFallback(({ linus }) => ({ ladder: [{ ...person(linus), afterMinutes: 5 }] })),
    ),
  ],
};

/** These send nothing from a copy of the settings, so they have no old value to put back. */
const SEND_NO_COPY = {
  "only read": ["draftCallAction", "replayRoutingRuleAction", "replayRuleAction"],
  "add something new": [
    "addWordingAction",
    "createChannelAction",
    "createKeyAction",
    "createOrganizationAction",
    "createRuleAction",
    "inviteAction",
    "resendDeliveryAction",
    "testChannelAction",
  ],
  "end the one thing that they name": [
    "endSignInAction",
    "removeChannelAction",
    "removeMemberAction",
    "removeTeamAction",
    "revokeKeyAction",
    "revokeRuleAction",
    "withdrawInvitationAction",
  ],
  "set one switch": ["setSlackLinkAction", "suspendAgentAction"],
  "check the stored value themselves": ["changePasswordAction"],
};

test("every settings action is accounted for", () => {
  const listed = [...Object.keys(CASES), ...Object.values(SEND_NO_COPY).flat()];
  expect(listed.sort()).toEqual(Object.keys(actions).sort());
});

const rows = Object.entries(CASES).flatMap(([name, cases]) =>
  cases.map((one, place) => ({ name, place: place + 1, ...one })),
);

test.for(rows)("$name from a stale copy loses no change ($place)", async (row) => {
  const { name, firstAction = name, first, second, kept } = row;
  const office = await openOffice();
  const copy = await office.readCopy();
  expect(await actions[firstAction](...first(office, copy))).toMatchObject({ ok: true });
  const afterFirst = await office.readCopy();
  expect(afterFirst).not.toEqual(copy);

  const outcome = await actions[name](...second(office, copy));
  if (kept) {
    expect(outcome).toMatchObject({ ok: true });
    expect(await office.readCopy()).toMatchObject(kept);
  } else {
    expect(outcome).toMatchObject({ ok: false, code: "stale" });
    expect(await office.readCopy()).toEqual(afterFirst);
  }
});

test("a change is accepted again after a lost reply, and only one of two at once wins", async () => {
  const office = await openOffice();
  const copy = await office.readCopy();
  const send = (days) => actions.setRetentionAction(...onRetention(days)(office, copy));
  const outcomes = await Promise.all([send(30), send(60)]);
  expect(outcomes.filter(({ ok }) => ok)).toHaveLength(1);
  expect(await send((await office.readCopy()).days)).toMatchObject({ ok: true });
});
