import { type Browser, expect } from "@playwright/test";
import { approval, question } from "./support/client";
import {
  button,
  heading,
  navigation,
  type Organization,
  pane,
  rows,
  signIn,
  test,
} from "./support/fixtures";

async function colleagueAt(url: string, browser: Browser, org: Organization) {
  const { email } = await org.member("Grace", "operator");
  const page = await (await browser.newContext()).newPage();
  await signIn(page.request, new URL(url).origin, email);
  await page.goto(url);
  await heading(page).click();
  return page;
}

test("two operators collide on one item: each sees the other, one wins, and no words are lost", async ({
  page,
  org,
  browser,
}) => {
  const { id, url } = await org.agent.raise(question());
  await page.goto(url);
  await page.getByLabel("Your own words").pressSequentially("Ada's view");
  const other = await colleagueAt(url, browser, org);
  await expect(pane(page)).toContainText("Grace has this open");
  await expect(pane(other)).toContainText("Ada has this open");

  await other.keyboard.press("c");
  await expect(pane(page)).toContainText("Grace has claimed this");
  await other.keyboard.press("n");
  await other.getByLabel("For colleagues only").fill("Checking with legal");
  await other.keyboard.press("ControlOrMeta+Enter");
  await expect(pane(page)).toContainText("Grace left a note: Checking with legal");
  await button(page, "I have read this").click();
  expect((await org.agent.get(id)).status).toBe("pending");

  await other.getByLabel("Your own words").fill("Grace's view");
  // Both answers leave before either arrives.
  const held = [];
  for (const one of [page, other]) {
    await one.route("**/answer?*", (route) => void held.push(route));
    await button(one, "Send answer").click();
  }
  await expect.poll(() => held.length).toBe(2);
  await Promise.all(held.map((route) => route.continue()));
  const { by, answers } = (await org.agent.wait(id)).decision;
  expect(answers[0].text).toBe(`${by.name}'s view`);
  const [loser, name] = by.name === "Ada" ? [other, "Grace"] : [page, "Ada"];
  await expect(pane(loser).getByRole("status")).toContainText(`Answered by ${by.name}`);
  await expect(pane(loser)).toContainText(`${name}'s view`);
  await other.context().close();
});

test("claims and snoozes lapse by themselves, and the badge follows", async ({ page, org }) => {
  const [claimed, snoozed] = [
    await org.agent.raise({ title: "Claimed" }),
    await org.agent.raise({ title: "Snoozed" }),
  ];
  await page.goto(snoozed.url);
  await button(page, "Snooze").click();
  await page.getByRole("option", { name: "For an hour" }).click();
  await expect(heading(page)).toHaveText("Claimed");
  await button(page, "Claim").click();
  await expect(rows(page)).toHaveText([/Claimed.*Ada/]);
  await expect(navigation(page, "Inbox")).toHaveText("Inbox 1");
  await expect(navigation(page, "Snoozed")).toHaveText("Snoozed 1");

  const until = new Date(Date.now() + 2500).toISOString();
  await org.admin.api.post(claimed.id, "claim", { until });
  await org.admin.api.post(snoozed.id, "snooze", { until });
  await expect(navigation(page, "Inbox")).toHaveText("Inbox 2");
  await expect(pane(page)).toContainText("Ada's claim expired");
  await expect(button(page, "Unassigned 2")).toBeVisible();

  await button(page, "Assign").click();
  await page.getByRole("option", { name: "Ada" }).click();
  await expect(button(page, "Mine 1")).toBeVisible();
});

test("two people approve one edit", async ({ page, org, browser }) => {
  await page.goto(`${org.home}/settings/flags`);
  const card = page.getByRole("region", { name: "Two-person approval" });
  await card.getByLabel("Tools").fill("refund");
  await card.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Saved")).toBeVisible();
  const { id, url } = await org.agent.raise(approval());
  await page.goto(url);
  await button(page, "Approve").click();
  await expect(rows(page)).toHaveText([/1 of 2/]);

  const grace = await org.member("Grace", "operator");
  const other = await colleagueAt(url, browser, org);
  await button(other, "Edit").click();
  await other.getByLabel("amount", { exact: true }).fill("5");
  await button(other, "Review changes").click();
  await button(other, "Approve with changes").click();
  await expect(rows(page)).toHaveText([/amount 5\D/]);
  await page.reload();
  await expect(pane(page)).toContainText("Grace approved this with changes");
  expect((await org.agent.get(id)).status).toBe("pending");

  // A verdict picked for one edit does not pass to the next.
  await page.keyboard.press("1");
  await expect(pane(page)).toContainText("Approve their changes is chosen");
  await grace.api.post(id, "answer", { verdict: "edit", arguments: { order: 812, amount: 7 } });
  await button(page, "I have read this").click();
  await expect(pane(page)).not.toContainText("is chosen");
  await button(page, "Approve their changes").click();
  expect((await org.agent.wait(id)).decision.arguments).toEqual({ order: 812, amount: 7 });
  await other.context().close();
});

test("a storm is answered at once: differences show, and only what was shown and ticked is decided", async ({
  page,
  org,
}) => {
  const raise = (order: number, amount = 5) =>
    org.agent.raise(approval({ order, amount, currency: "EUR" }));
  const items = [await raise(1), await raise(2), await raise(3, 5000)];
  await page.goto(items[0].url);
  await button(page, "Answer with 2 others like it").click();
  await expect(page.getByRole("columnheader")).toHaveText([
    "Included",
    "Raised",
    "order 1 to 3",
    "amount 5 to 5000",
  ]);
  await expect(page.getByRole("region", { name: "The same in all" })).toContainText("EUR");
  items.push(await raise(4));
  await expect(rows(page)).toHaveCount(4);
  await expect(page.getByRole("row").nth(1)).toContainText("5000Stands out");
  await expect(page.getByRole("checkbox", { name: /Include.*5000/ })).not.toBeChecked();
  // A colleague's note unticks the newcomer.
  await org.admin.api.post(items[3].id, "note", { note: "Looks like fraud" });
  await page.keyboard.press("Escape");
  await button(page, "Answer with 3 others like it").click();
  await expect(page.getByRole("row").nth(1)).toContainText("Ada: Looks like fraud");
  await button(page, "Approve these 2").click();
  await expect(rows(page)).toHaveText([/order 3/, /order 4/]);
  const decisions = await Promise.all(
    items.map(async ({ id }) => (await org.agent.get(id)).decision?.bulk),
  );
  expect(decisions).toEqual([true, true, undefined, undefined]);
});

test("a selection of questions is offered only the options that all of them have", async ({
  page,
  org,
}) => {
  const other = { questions: [{ question: "Backups where?", options: ["Asia", "US"] }] };
  const items = [
    await org.agent.raise(question()),
    await org.agent.raise(other),
    await org.agent.raise(approval()),
  ];
  await page.goto(`${org.home}/inbox`);
  await expect(heading(page)).toBeVisible();
  for (const key of "xjxjxb") await page.keyboard.press(key);
  await expect(page.getByText("1 of the selected escalations will not be answered")).toBeVisible();
  await expect(page.getByRole("radio")).toHaveAccessibleName("US");
  for (const key of ["1", "ControlOrMeta+Enter"]) await page.keyboard.press(key);
  for (const { id } of items.slice(0, 2))
    expect((await org.agent.wait(id)).decision.answers[0].selected).toEqual(["US"]);
  await expect(rows(page)).toHaveText([/refund/]);
});
