import { expect } from "@playwright/test";
import { authenticateKey } from "@/lib/access/authenticate";
import { saveTeam } from "@/lib/access/teams";
import { VIEWS } from "@/lib/escalations/vocabulary";
import { setFindingState } from "@/lib/findings/set-state";
import { mergeGroups } from "@/lib/insights/grouping/regroup";
import { SECTIONS } from "@/lib/insights/metrics/schema";
import { groupBatch } from "@/lib/insights/refresh";
import { db } from "@/lib/platform/db";
import { decrypt } from "@/lib/platform/keyring";
import { saveRoutingRule } from "@/lib/routing/manage";
import { approval, question } from "../support/client";
import { signIn, test } from "../support/fixtures";
import { TABLE } from "./table";

const MARKER = "zebrafish";
const labels = { desk: "payroll" };
const secretCall = (more = {}) => ({
  ...approval({ customer: MARKER }),
  title: `Refund ${MARKER}`,
  summary: MARKER,
  trigger: { content: MARKER },
  labels,
  ...more,
});
const secretQuestion = (verb) => ({ ...question(`${verb} ${MARKER}?`), labels });

/** Uses each feature that copies or quotes an escalation. */
async function spreadMarker({ admin: { api }, agent }, actor) {
  const answers = [{ selected: ["EU"], text: MARKER }];
  for (let count = 0; count < 3; count++) {
    const note = MARKER;
    await api.post((await agent.raise(secretCall())).id, "answer", { verdict: "approve", note });
    await api.post((await agent.raise(secretQuestion("Pay"))).id, "answer", { answers });
  }
  const first = await agent.raise(secretCall());
  await api.post(first.id, "note", { note: MARKER });
  await agent.raise(secretCall({ labels: {}, supersedes: first.id }));
  const asked = [
    await agent.raise(secretQuestion("Pay")),
    await agent.raise(secretQuestion("Bill")),
  ];
  while (await groupBatch());
  const [kept, emptied] = await Promise.all(asked.map(({ id }) => api.get(id)));
  await mergeGroups(actor, emptied.group, kept.group);
  while (await groupBatch());

  const findings = (await api.succeed("GET", "/findings")).items;
  const drafted = findings.filter(({ fix }) => fix.draft);
  expect(drafted).toHaveLength(2);
  await api.succeed("POST", "/standing-answers", drafted[0].fix.draft);
  await setFindingState(actor, { id: drafted[1].id, state: "dismissed" });

  const setUp = (change) => api.succeed("PATCH", "/agents/billing-bot", change);
  await setUp({ capabilities: { refund: "deny" } });
  await agent.succeed("POST", "/gate", secretCall({ key: "denied" }));
  await setUp({ capabilities: { refund: "allow" }, limits: { costPerDay: 1 } });
  const { escalation } = await agent.succeed("POST", "/gate", secretCall({ key: "dear", cost: 5 }));
  await api.post(escalation.id, "answer", { verdict: "stop", note: MARKER });
}

function listPaths(org, ids) {
  const values = {
    "[org]": [org],
    "[name]": ["billing-bot"],
    "agents/:id": ["agents/billing-bot"],
    "[view]": VIEWS,
    "[section]": SECTIONS,
    "[id]": ids,
    ":id": ids,
  };
  const readable = Object.keys(TABLE).filter((entry) =>
    /^(GET |\/\[org|\/api\/console\/\[org)/.test(entry),
  );
  const paths = Object.entries(values).reduce(
    (all, [place, choices]) =>
      all.flatMap((path) =>
        path.includes(place) ? choices.map((one) => path.replace(place, one)) : path,
      ),
    readable.map((entry) => entry.replace("GET ", "")),
  );
  const more = [
    "findings?state=fixed",
    "findings?state=dismissed",
    `groups?q=${MARKER.slice(0, 5)}`,
  ];
  return [...paths, ...more.map((path) => `/api/console/${org}/${path}`)];
}

test("a marker in restricted items reaches no page, reply, export or channel of an outsider", async ({
  installation: { url },
  org,
  playwright,
}) => {
  test.slow();
  const { api } = org.admin;
  const outsider = await org.member("Linus", "operator");
  const actor = await authenticateKey(api.key);
  const organizationId = actor.organization.id;
  const owner = { type: "team", id: await saveTeam(actor, { name: "Payments", members: [] }) };
  const match = { kinds: ["approval", "question"], labels: ["desk=payroll"] };
  await saveRoutingRule(actor, { name: "Payroll", match, owner, restricted: true });
  await api.succeed("POST", "/channels", { type: "webhook", url: `${url}/api/v1/health` });
  const from = "holdpoint@example.com";
  const port = Number(new URL(url).port);
  await api.succeed("POST", "/channels", { type: "email", host: "127.0.0.1", port, from });
  // The server hears of the new rule a moment after this process has saved it.
  await expect
    .poll(async () => (await org.agent.raise({ ...question("Ready?"), labels })).restricted)
    .toBe(true);
  await spreadMarker(org, actor);

  const told = await db().delivery.findMany({
    where: { organizationId, OR: [{ recipient: null }, { recipient: outsider.email }] },
    include: { escalation: true },
  });
  expect(told.map(({ event }) => event)).toContain("suspended");
  for (const { escalation, payload } of told) {
    expect(escalation?.request ?? decrypt(payload)).not.toContain(MARKER);
  }

  // Open items, beside which the restricted ones could show as precedent or look-alikes.
  await org.agent.raise(approval({ customer: "anyone" }));
  await org.agent.raise(question("Pay anyone?"));
  while (await groupBatch());
  const where = { organizationId };
  const rows = [
    ...(await db().escalation.findMany({ where })),
    ...(await db().group.findMany({ where })),
  ];
  const paths = listPaths(
    org.slug,
    rows.map(({ id }) => id),
  );
  const browser = await playwright.request.newContext();
  await signIn(browser, url, outsider.email);
  const leaks = [];
  for (const path of paths) {
    const headers = { authorization: `Bearer ${outsider.api.key}` };
    if ((await (await browser.get(url + path, { headers })).text()).includes(MARKER))
      leaks.push(path);
  }
  await browser.dispose();
  expect(leaks).toEqual([]);
  expect((await api.call("GET", "/escalations")).text).toContain(MARKER);
  expect((await outsider.api.succeed("GET", "/escalations?q=anyone")).items).toHaveLength(2);
});
