import { expect } from "@playwright/test";
import { approval, question } from "./support/client";
import { button, navigation, pane, rows, test } from "./support/fixtures";

const guess = {
  assumption: "The customer lives in France.",
  evidence: "A French phone prefix.",
  confidence: 0.7,
};

test("shows the ask, the evidence and then the guess, with nothing chosen", async ({
  page,
  org,
}) => {
  const { id, url } = await org.agent.raise({
    ...question(),
    goal: "Open an account.",
    trigger: { source: "email", content: "I moved to Ohio." },
    summary: "They are in **Europe**.",
    attempts: [
      { tool: "look_up", arguments: { name: "Lee" }, result: '{"city": "Dayton"}', count: 2 },
    ],
    suggestion: { ...guess, answers: [{ selected: ["EU"] }] },
    preconditions: ["No account exists yet."],
    links: [{ title: "The thread", url: "https://mail.example.com/1" }],
  });
  await page.goto(url);
  await expect(pane(page)).toHaveText(
    /Which region.*Open an account.*Trigger, verbatim: email.*I moved to Ohio.*own account.*They are in Europe.*look_up.*2 times.*guess.*70%.*French phone.*lives in France.*No account exists.*The thread.*Raised by/,
  );
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
  await page.getByRole("button", { name: "look_up" }).click();
  await expect(page.getByRole("figure", { name: "Result" }).getByRole("definition")).toHaveText(
    "Dayton",
  );

  await button(page, "Use this guess").click();
  await button(page, "Send answer").click();
  expect((await org.agent.wait(id)).decision).toMatchObject({
    answers: [{ selected: ["EU"] }],
    overridden: false,
  });
});

test("rejecting the assumption takes no more clicks than accepting it", async ({ page, org }) => {
  const asked = await org.agent.raise({
    ...question(),
    suggestion: { ...guess, answers: [{ selected: ["EU"] }] },
  });
  const proposed = await org.agent.raise({ ...approval(), suggestion: guess });
  await page.goto(asked.url);
  await button(page, "This assumption is wrong").click();
  await button(page, "Send answer").click();
  expect((await org.agent.wait(asked.id)).decision).toMatchObject({
    assumptionWrong: true,
    overridden: true,
  });

  await expect(button(page, "Approve")).toBeVisible();
  await button(page, "Poor context").click();
  await button(page, "Reject: wrong assumption").click();
  expect(await org.agent.wait(proposed.id)).toMatchObject({
    decision: { verdict: "reject", assumptionWrong: true },
    feedback: ["poor_context"],
  });
});

test("an edit keeps its neighbours' digits and types, and is checked and shown first", async ({
  page,
  org,
}) => {
  const values = '{"id":2512292042121000001,"fee":0.10,"zip":"01234","amount":500,"rush":false}';
  const schema = '{"properties":{"amount":{"maximum":100}}}';
  const { id, url } = await org.agent.raise(
    `{"action":{"tool":"pay","arguments":${values},"schema":${schema}}}`,
  );
  await page.goto(url);
  await expect(
    page.getByRole("figure", { name: "Proposed call" }).getByRole("definition"),
  ).toHaveText(["2512292042121000001", "0.10", '"01234"', "500", "false"]);

  await button(page, "Edit").click();
  await page.getByLabel("amount", { exact: true }).fill("fifty");
  await button(page, "Review changes").click();
  await expect(pane(page).getByRole("alert")).toContainText("amount must be a number");
  await page.getByLabel("amount", { exact: true }).fill("200");
  await button(page, "Review changes").click();
  await button(page, "Approve with changes").click();
  await expect(pane(page).getByRole("alert")).toContainText("200 is greater than 100");

  await button(page, "Keep editing").click();
  await page.getByLabel("amount", { exact: true }).fill("50.00");
  await page.getByLabel("zip").fill("99501");
  await button(page, "Review changes").click();
  await expect(page.getByRole("list", { name: "Changes" }).getByRole("listitem")).toHaveText([
    'zipWas"01234"Now"99501"',
    "amountWas500Now50.00",
  ]);
  await button(page, "Approve with changes").click();
  await org.agent.wait(id);
  const { text } = await org.agent.call("POST", `/escalations/${id}/redeem`, { holder: "one" });
  expect(text).toBe(
    '{"tool":"pay","arguments":{"id":2512292042121000001,"fee":0.10,"zip":"99501","amount":50.00,"rush":false}}',
  );
});

test("offers no edit that the agent would ignore", async ({ page, org }) => {
  await page.goto(
    (await org.agent.raise({ action: { ...approval().action, editable: false } })).url,
  );
  await expect(button(page, "Approve")).toBeVisible();
  await expect(button(page, "Edit")).toHaveCount(0);
});

test("a call asked for again shows the earlier refusal", async ({ page, org }) => {
  const first = await org.agent.raise(approval());
  await org.admin.api.post(first.id, "answer", {
    verdict: "reject",
    note: "Already paid by hand.",
  });
  await page.goto((await org.agent.raise(approval())).url);
  await expect(pane(page)).toContainText(
    /This same call was already rejected.*Rejected by Ada.*Already paid by hand/,
  );
});

test("follows an approval to its result, through a crash after redeeming", async ({
  page,
  org,
}) => {
  const { id, url } = await org.agent.raise(approval());
  await page.goto(url);
  await page.getByLabel("Note").click();
  await expect(pane(page)).toContainText("Opened by Ada");
  await button(page, "Approve").click();
  await navigation(page, "Not picked up").click();
  await expect(page.getByRole("heading", { name: "Not picked up" })).toBeVisible();
  await expect(rows(page)).toHaveCount(1);

  await org.agent.get(id);
  await expect(page.getByText("All picked up")).toBeVisible();
  await org.agent.post(id, "redeem", { holder: "before the crash" });
  const again = await org.agent.call("POST", `/escalations/${id}/redeem`, { holder: "after it" });
  expect(again.json.code).toBe("already_redeemed");
  await navigation(page, "Outcome unknown").click();
  await rows(page).click();
  await expect(pane(page)).toContainText("Outcome unknown");

  await org.agent.post(id, "result", { status: "succeeded" });
  await expect(page.getByRole("region", { name: "Timeline" }).getByRole("listitem")).toHaveText([
    /^Raised/,
    /^Opened/,
    /^Approved by Ada/,
    /^Picked up by billing-bot/,
    /^Redeemed/,
    /^The call succeeded/,
  ]);
  await expect(rows(page)).toHaveCount(0);
});

test("a manager makes evidence required", async ({ page, org }) => {
  await page.goto(`${org.home}/agents/billing-bot/settings`);
  await page.getByRole("checkbox", { name: "Trigger" }).check();
  await page.getByRole("region", { name: "Required evidence" }).getByRole("button").click();
  await expect(page.getByText("Saved")).toBeVisible();
  const { status, json } = await org.agent.call("POST", "/escalations", question());
  expect([status, json.errors[0].path]).toEqual([422, "trigger"]);
});

test("an alert that recurs shows its latest numbers", async ({ page, org }) => {
  const overBudget = (used: number) =>
    org.agent.raise({ alert: { type: "budget", subject: "calls", details: { used } } });
  await page.goto((await overBudget(11)).url);
  await overBudget(900);
  await expect(page.getByRole("figure", { name: "Alert" }).getByRole("definition")).toHaveText(
    "900",
  );
});
