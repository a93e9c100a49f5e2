import { once } from "node:events";
import { expect, type Locator, type Page } from "@playwright/test";
import { addMember } from "@/lib/access/commands";
import { button, type Organization, test } from "./support/fixtures";

const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const save = (within: Locator) => within.getByRole("button", { name: "Save" }).click();
const readAgent = (org: Organization) => org.admin.api.succeed("GET", "/agents/billing-bot");
const changeAgent = (org: Organization, change: object) =>
  org.admin.api.succeed("PATCH", "/agents/billing-bot", change);

test("two tabs that save what is hidden keep each other's changes", async ({
  page,
  org,
  context,
}) => {
  const other = await context.newPage();
  await other.goto(`${org.home}/settings`);
  await expect(card(other, "Hidden from people").getByRole("button")).toBeEnabled();
  await page.goto(`${org.home}/settings`);
  for (const [tab, box, path] of [
    [other, "Email addresses", "/ssn"],
    [page, "Phone numbers", "/dob"],
  ] as const) {
    await tab.getByLabel(box).check();
    await tab.getByLabel("Paths").fill(path);
    await save(card(tab, "Hidden from people"));
    await expect(tab.getByText("Saved")).toBeVisible();
  }
  await expect(page.getByLabel("Email addresses")).toBeChecked();
  await expect(page.getByLabel("Phone numbers")).toBeChecked();
  await expect(page.getByLabel("Paths")).toHaveValue("/ssn\n/dob");
  await expect(page.getByText("while you were editing")).toBeHidden();
});

test("the Gate tab is current after Back, and keeps a draft that is refused as stale", async ({
  page,
  org,
}) => {
  await changeAgent(org, { limits: { runsPerDay: 10 } });
  await page.goto(`${org.home}/agents/billing-bot/gate`);
  await page.getByRole("link", { name: "Connect" }).click();
  await expect(page).toHaveURL(/connect/);
  await changeAgent(org, { limits: { runsPerDay: 30 } });
  await page.goBack();
  const [budget, runs] = [card(page, "Budget"), page.getByLabel("Runs a day")];
  await expect(runs).toHaveValue("30");

  await runs.fill("20");
  await changeAgent(org, { limits: { runsPerDay: 40, costPerDay: 5 } });
  await save(budget);
  await expect(budget.getByRole("status")).toContainText("“Runs a day” is now 40.");
  await expect(runs).toHaveValue("20");
  expect((await readAgent(org)).limits).toEqual({ runsPerDay: 40, costPerDay: 5 });
  await save(budget);
  await expect(page.getByText("Saved")).toBeVisible();
  await runs.fill("21");
  await save(budget);
  await expect
    .poll(async () => (await readAgent(org)).limits)
    .toEqual({ runsPerDay: 21, costPerDay: 5 });
});

test("quick ticks are all stored, and a tool shows a denial in another letter case", async ({
  page,
  org,
}) => {
  await changeAgent(org, {
    capabilities: { pay: "allow", send: "allow", read_logs: "allow", READ_LOGS: "deny" },
  });
  await page.goto(`${org.home}/agents/billing-bot/gate`);
  await expect(page.getByLabel("Capability for read_logs", { exact: true })).toHaveValue("deny");
  await expect(page.getByText("denied because READ_LOGS is")).toBeVisible();

  const ticking = new EventTarget();
  const allTicked = once(ticking, "done");
  await page.route("**/gate", (route) => allTicked.then(() => route.continue()));
  const tools = ["pay", "send", "read_logs"];
  for (const tool of tools) await page.getByLabel(`Irreversible: ${tool}`, { exact: true }).check();
  ticking.dispatchEvent(new Event("done"));
  await expect.poll(async () => (await readAgent(org)).irreversible).toEqual(tools);
  await expect(page.getByRole("checkbox", { checked: true })).toHaveCount(4);
});

test("the Gate tab warns that resuming on a spent budget trips again", async ({ page, org }) => {
  await changeAgent(org, { capabilities: { look: "allow" }, limits: { costPerDay: 0.05 } });
  await org.agent.succeed("POST", "/gate", {
    key: "one",
    action: { tool: "look", arguments: {} },
    cost: 0.0504,
  });
  await page.goto(`${org.home}/agents/billing-bot/gate`);
  await expect(card(page, "Status")).toContainText(
    "would suspend the agent again at once: billing-bot needs 0.0504, and the limit is 0.05.",
  );
});

test("a role changes only once it is confirmed, and reaches an open tab", async ({ page, org }) => {
  await org.member("Grace", "manager");
  await page.goto(`${org.home}/settings/members`);
  await page.getByLabel("Role of Grace").press("ArrowDown");
  await button(page, "Change role").click();
  const dialog = page.getByRole("dialog", { name: "Change Grace's role from manager to admin?" });
  await dialog.getByRole("button", { name: "Change role" }).click();
  await expect(button(page, "Change role")).toHaveCount(0);
  await expect(page.getByLabel("Role of Grace")).toHaveValue("admin");

  await addMember({ org: org.slug, email: org.admin.email, role: "viewer" });
  await expect(page.getByLabel("Role of Grace")).toBeHidden();
  await expect(page.getByRole("link", { name: "Audit log" })).toBeHidden();
});

test("an error stands beside its field, in the field's unit", async ({ page, org, context }) => {
  await page.goto(`${org.home}/settings/flags`);
  const [high, low] = [page.getByLabel("High urgency"), page.getByLabel("Low urgency")];
  await high.fill("0");
  await low.fill("999999");
  await save(card(page, "Targets"));
  await expect(high).toHaveAccessibleDescription("This must be more than 0.");
  await expect(low).toHaveAccessibleDescription("This must be at most 525,600.");

  await page.goto(`${org.home}/agents`);
  await button(page, "New agent").click();
  await page.getByLabel("Agent name").fill("Billing Bot");
  await button(page, "Create agent").click();
  await expect(page.getByLabel("Agent name")).toHaveAccessibleDescription(
    /already an agent named billing-bot/,
  );

  await page.goto(`${org.home}/dashboards/overview?from=2026-03-09&to=2026-03-01`);
  await expect(page.getByText("The last day must not be before the first day.")).toBeVisible();

  await page.goto(`${org.home}/settings/account`);
  await page.getByLabel("Current password").fill("not the password");
  await page.getByLabel("New password").fill("another long password");
  await button(page, "Change password").click();
  await expect(page.getByLabel("Current password")).toHaveAccessibleDescription(
    "This password is wrong.",
  );

  // A read would lead to the sign-in page before the form could be sent.
  await page.route("**/api/console/**", (route) => route.abort());
  await context.clearCookies();
  await save(card(page, "Profile"));
  await expect(card(page, "Profile").getByRole("link", { name: "Sign in" })).toBeVisible();
});

test("the rule form keeps a typed wording, retries a replay, and refuses half a date", async ({
  page,
  org,
}) => {
  await page.goto(`${org.home}/standing-answers/new`);
  await page.route("**/standing-answers/new", (route) => route.abort());
  await page.getByLabel("In your own words").fill("EU");
  await page.getByLabel("Another wording").fill("Which region?");
  await button(page, "Add").click();
  await page.getByLabel("Another wording").fill("Where to?");
  await button(page, "Try again").waitFor();
  await page.unrouteAll();
  await button(page, "Try again").click();

  const until = page.getByLabel("Until");
  await until.pressSequentially("12");
  await button(page, "Save standing answer").click();
  await expect(until).toHaveAccessibleDescription(/date is incomplete/);
  await until.fill("2999-12-01");
  await button(page, "Save standing answer").click();
  await expect(card(page, "In force")).toContainText(/Which region\?.*Where to\?.*expires/);
});

test("the rule form reads a dotted path as a nested argument", async ({ page, org }) => {
  await page.goto(`${org.home}/standing-answers/new`);
  await button(page, "Decide a call").click();
  await page.getByLabel("Tool", { exact: true }).fill("refund");
  await page.getByLabel("Then").selectOption("reject");
  await button(page, "Add an argument").click();
  await page.getByLabel("Argument", { exact: true }).fill("customer.tier");
  await page.getByLabel("Comparison for").selectOption("lte");
  await page.getByLabel("Value for").fill("gold");
  await expect(card(page, "What it does").getByRole("listitem")).toContainText(
    'The comparison "is at most" needs a number',
  );
  await page.getByLabel("Comparison for").selectOption("eq");
  await button(page, "Save standing answer").click();
  await card(page, "In force").waitFor();
  const action = { tool: "refund", arguments: { customer: { tier: "gold" } } };
  expect((await org.agent.raise({ action })).decision).toMatchObject({ verdict: "reject" });
});
