import { expect } from "@playwright/test";
import { db } from "@/lib/platform/db";
import { approval, question } from "./support/client";
import { button, navigation, pane, rows, signInByForm, test } from "./support/fixtures";

test("lists the most urgent and oldest first, and filters through the address", async ({
  page,
  org,
}) => {
  const deployer = await org.agentNamed("deployer");
  await org.agent.raise({ title: "Low", urgency: "low" });
  await org.agent.raise({ title: "Older" });
  await deployer.raise({ ...approval(), title: "Newer" });
  await deployer.raise({ title: "Fire", urgency: "high" });
  await page.goto(`${org.home}/inbox`);
  await expect(rows(page)).toHaveText([/^Fire/, /^Older/, /^Newer/, /^Low/]);

  await navigation(page, "deployer").click();
  await expect(rows(page)).toHaveText([/^Fire/, /^Newer/]);
  await page.getByLabel("Kind").selectOption("approval");
  await expect(page).toHaveURL(/kind=approval/);
  await expect(rows(page)).toHaveText([/^Newer/]);
  await page.getByRole("searchbox").fill("nothing like it");
  await expect(page).toHaveURL(/q=nothing/);
  await page.reload();
  await expect(page.getByText("No matches")).toBeVisible();
  await button(page, "Clear filters").click();
  await expect(rows(page)).toHaveCount(2);
});

test("items arrive and leave without a reload, and move neither focus nor selection", async ({
  page,
  org,
}) => {
  const open = await org.agent.raise(question());
  await page.goto(open.url);
  await page.getByLabel("Your own words").fill("Half a th");

  const urgent = await org.agent.raise({ title: "Fire", urgency: "high" });
  await expect(rows(page)).toHaveText([/^Fire/, /^Which region/]);
  await org.agent.post(urgent.id, "withdraw");
  await expect(rows(page)).toHaveText([/^Which region/]);
  await page.keyboard.type("ought");
  await expect(page.getByLabel("Your own words")).toHaveValue("Half a thought");

  await navigation(page, "History").click();
  await expect(rows(page)).toHaveText([/^Fire.*Withdrawn/]);
});

test("sends several questions, with labels exactly as they came", async ({ page, org }) => {
  const labels = ["Red, green", 'The "big" one', "Two\nlines"];
  const { id, url } = await org.agent.raise({
    questions: [
      { question: "Which?", multiSelect: true, options: labels },
      { question: "When?", options: [{ label: "Now", description: "Before lunch." }, "Later"] },
    ],
  });
  await page.goto(url);
  for (const name of ["Red, green", '"big"', "lines"])
    await page.getByRole("checkbox", { name }).check();
  await button(page, "Send answer").click();
  await expect(pane(page).getByRole("alert")).toHaveText("1 question still to answer.");

  await page.getByText("Before lunch.").click();
  await page.getByRole("group", { name: "When?" }).getByLabel("Your own words").fill("If you can");
  await button(page, "Send answer").click();
  expect((await org.agent.wait(id)).decision.answers).toMatchObject([
    { selected: labels, text: null },
    { selected: ["Now"], text: "If you can" },
  ]);
});

for (const [name, body, label, verdict] of [
  ["replies to a blocker", { title: "Locked out" }, "Send answer", "answer"],
  ["returns a question", question(), "Return", "return"],
  ["rejects a call", approval(), "Reject", "reject"],
  ["approves a call", approval(), "Approve", "approve"],
  ["resumes after an alert", { alert: { type: "budget", subject: "runs" } }, "Resume", "resume"],
  ["stops after an alert", { alert: { type: "budget", subject: "runs" } }, "Stop", "stop"],
] as const) {
  test(`${name}, with a note`, async ({ page, org }) => {
    const { id, url } = await org.agent.raise(body);
    await page.goto(url);
    await page.getByRole("region", { name: "Your answer" }).getByRole("textbox").fill("One\nTwo");
    await button(page, label).click();
    expect((await org.agent.wait(id)).decision).toMatchObject({ verdict, note: "One\nTwo" });
  });
}

test("whoever loses a race learns who decided, and keeps what they typed", async ({
  page,
  org,
}) => {
  const grace = await org.member("Grace", "operator");
  const { id, url } = await org.agent.raise(question());
  // Without the stream, this page learns of the other answer only by sending its own.
  await page.route("**/api/console/events", () => {});
  await page.goto(url);
  await page.getByLabel("Your own words").fill("My careful reasoning");
  await grace.api.post(id, "answer", { answers: [{ selected: ["US"] }] });
  await button(page, "Send answer").click();

  await expect(pane(page).getByRole("status")).toContainText("Answered by Grace");
  await expect(pane(page).getByText("My careful reasoning")).toBeVisible();
  expect((await org.agent.get(id)).decision.answers[0].selected).toEqual(["US"]);
});

test("opening a link and running its scripts changes nothing", async ({ page, org }) => {
  const { id, url } = await org.agent.raise(approval());
  const events = async () =>
    (await db().historyEntry.findMany({ where: { escalationId: id }, orderBy: { id: "asc" } })).map(
      ({ event }) => event,
    );
  const writes: string[] = [];
  page.on("request", (request) => request.method() !== "GET" && writes.push(request.url()));

  expect((await page.request.head(url)).status()).toBe(200);
  await page.goto(url);
  await expect(button(page, "Approve")).toBeVisible();
  await page.evaluate(() =>
    document.body.dispatchEvent(new Event("pointerdown", { bubbles: true })),
  );
  // Once a later arrival shows, the page has had its turn to write.
  await org.agent.raise(question());
  await expect(rows(page)).toHaveCount(2);
  expect(writes).toEqual([]);
  expect(await events()).toEqual(["raised"]);

  await page.getByLabel("Note").click();
  await expect.poll(events).toEqual(["raised", "opened"]);
});

test("a viewer reads, and is offered no answer", async ({ page, org }) => {
  await org.member("Grace", "admin");
  await org.member("Ada", "viewer");
  await page.context().clearCookies();
  const { url } = await org.agent.raise(question());
  await page.goto(url);
  await signInByForm(page, org.admin.email);
  await expect(page.getByText("Answering needs the operator role.")).toBeVisible();
  await expect(page.getByRole("radio", { name: "EU" })).toBeDisabled();
});
