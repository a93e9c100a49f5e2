import { expect, type Page } from "@playwright/test";
import { db } from "@/lib/platform/db";
import { approval, question } from "./support/client";
import { button, heading, pane, rows, signIn, signInByForm, test } from "./support/fixtures";

const ANSWER = "**/answer?*";
const SEND = "ControlOrMeta+Enter";
const APPROVE = { verdict: "approve" };
const unsent = (page: Page) => page.getByRole("list", { name: "Unsent answers" });
const titled = (title: string, body: object = approval()) => ({ ...body, title });

test("an answer whose reply is lost is confirmed from the server's record", async ({
  page,
  org,
}) => {
  await page.goto((await org.agent.raise(titled("Refund Dana"))).url);
  await page.route(ANSWER, (route) => route.fetch().then(() => route.abort()));
  await button(page, "Approve").click();
  await expect(page.getByText("Approved: Refund Dana")).toBeVisible();
  await expect(page.getByText("Not sent")).toHaveCount(0);
});

test("an answer that hangs is not all clear, and is still reported after a reload", async ({
  page,
  org,
}) => {
  await page.clock.install();
  await page.goto((await org.agent.raise(titled("Refund Dana"))).url);
  await page.route(ANSWER, () => {});
  await button(page, "Approve").click();
  await expect(page.getByText("Your answer is on its way")).toBeVisible();
  await page.clock.fastForward(11_000);
  await expect(unsent(page)).toContainText("Not sent: Refund Dana");
  await page.reload();
  await expect(unsent(page)).toContainText("Not sent: Refund Dana");
  await expect(rows(page)).toHaveText([/Not sent/]);
});

test("an expired sign-in and a lost race are both reported", async ({ page, org }) => {
  const { id, url } = await org.agent.raise(titled("Refund Dana"));
  const grace = await org.member("Grace", "operator");
  await page.goto(url);
  await page.route(ANSWER, async (route) => {
    await db().signIn.deleteMany({ where: { user: { email: org.admin.email } } });
    await route.continue();
  });
  await button(page, "Approve").click();
  await signInByForm(page, org.admin.email);
  await expect(unsent(page)).toContainText("Not sent: Refund Dana");

  await page.unrouteAll();
  await page.route(ANSWER, async (route) => {
    await grace.api.post(id, "answer", { verdict: "reject" });
    await route.continue();
  });
  await button(page, "Approve").click();
  await expect(unsent(page)).toContainText("The escalation was rejected by Grace first");
});

test("typing carries on in its field when a colleague answers first", async ({ page, org }) => {
  const [first, second] = [
    await org.agent.raise(question()),
    await org.agent.raise(question("B?")),
  ];
  await page.goto(first.url);
  const field = page.getByLabel("Your own words");
  await field.pressSequentially("Yes, I thi");
  const grace = await org.member("Grace", "operator");
  await grace.api.post(first.id, "answer", { answers: [{ selected: ["EU"] }] });
  await expect(pane(page)).toContainText("This escalation closed while you were typing");
  await page.keyboard.type("nk that will be ok to send today");
  await page.keyboard.press(SEND);
  await expect(field).toBeFocused();
  await expect(field).toHaveValue("Yes, I think that will be ok to send today");
  await page.keyboard.press("Escape");
  await expect(pane(page)).toContainText("Your draft:");
  expect(await org.agent.get(second.id)).toMatchObject({ status: "pending", assignee: null });
});

test("on a slow line, keys after a snooze go to the next item, and its link finds it", async ({
  page,
  org,
}) => {
  const [snoozed, next] = [
    await org.agent.raise(titled("First")),
    await org.agent.raise(titled("Second")),
  ];
  await page.goto(`${org.home}/inbox`);
  await expect(heading(page)).toHaveText("First");
  await page.route("**/inbox*", (route) => setTimeout(() => route.continue(), 700));
  await page.keyboard.press("s");
  await page.getByRole("option", { name: "For an hour" }).click();
  await expect(heading(page)).toHaveText("Second");
  for (const key of ["1", SEND]) await page.keyboard.press(key);
  expect((await org.agent.wait(next.id)).decision.verdict).toBe("approve");
  await expect.poll(async () => (await org.agent.get(snoozed.id)).snoozedUntil).not.toBeNull();
  await page.goto(snoozed.url);
  await expect(rows(page)).toHaveText([/First/]);
  await expect(button(page, "Approve")).toBeVisible();
});

test("the keyboard clears an option, and a return carries one's own words", async ({
  page,
  org,
}) => {
  const { id, url } = await org.agent.raise(question());
  await page.goto(url);
  const option = page.getByRole("radio", { name: "EU" });
  await option.focus();
  for (const key of ["1", "Space"]) {
    await page.keyboard.press(key);
    await expect(option).toBeChecked();
    await page.keyboard.press(key);
    await expect(option).not.toBeChecked();
  }
  await page.getByLabel("Your own words").fill("Which customer?");
  await button(page, "Return").click();
  expect((await org.agent.wait(id)).decision).toMatchObject({
    verdict: "return",
    note: "Which customer?",
  });
});

test("a colleague's edit replaces a revealed copy, and the original amount can be restored", async ({
  page,
  org,
}) => {
  await org.admin.api.succeed("PATCH", "/organization", { twoPerson: ["refund"] });
  const { id, url } = await org.agent.raise(approval({ amount: 500, password: "hunter2hunter2" }));
  const grace = await org.member("Grace", "operator");
  await page.goto(url);
  await button(page, "Reveal").click();
  await expect(pane(page)).toContainText("hunter2hunter2");
  const shown = (await grace.api.get(id)).action.arguments;
  await grace.api.post(id, "answer", { verdict: "edit", arguments: { ...shown, amount: 50_000 } });
  await expect(heading(page)).toContainText("amount 50000");
  await expect(page.getByRole("button", { name: /^Approve/ })).toHaveCount(0);

  await button(page, "I have read this").click();
  await button(page, "Edit").click();
  await page.getByLabel("amount", { exact: true }).fill("500");
  await button(page, "Review changes").click();
  await button(page, "Approve with changes").click();
  await expect(rows(page)).toHaveText([/amount 500….*1 of 2/]);
  expect((await grace.api.post(id, "answer", APPROVE)).decision.verdict).toBe("approve");
});

test("the verdicts run in order, beside the guess and its assumption", async ({ page, org }) => {
  const suggestion = { verdict: "approve", assumption: "The parcel is lost" };
  await page.goto((await org.agent.raise({ ...approval(), suggestion })).url);
  const bar = page.getByRole("region", { name: "Your answer" });
  await expect(bar.locator("kbd")).toHaveText(["1", "2", "3", "4", "5"]);
  await expect(bar.getByRole("note")).toContainText("Assumes: The parcel is lost");
});

test("an open item goes when its reader loses sight of it, and an erased one takes no note", async ({
  page,
  org,
}) => {
  const { id, url } = await org.agent.raise(titled("Payroll"));
  await org.admin.api.post(id, "answer", APPROVE);
  await page.goto(url);
  await button(page, "Erase…").click();
  await page.getByLabel("Also the ask").check();
  await button(page, "Erase for good").click();
  await expect(heading(page)).toHaveText("Erased");
  await expect(pane(page)).not.toContainText(/Private note|Make it a standing answer/);

  const { email } = await org.member("Grace", "operator");
  const secret = await org.agent.raise(titled("Salaries"));
  await signIn(page.request, new URL(url).origin, email);
  await page.goto(secret.url);
  await expect(heading(page)).toHaveText("Salaries");
  await db().escalation.update({ where: { id: secret.id }, data: { restrictedTo: secret.id } });
  await org.agent.raise(question("This arrival makes the page read again"));
  await expect(pane(page)).toContainText("This escalation could not be opened");
  await expect(page.getByText("Salaries")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a slow second tap sends nothing, and no toast hides the next title", async ({
    page,
    org,
  }) => {
    const { id, url } = await org.agent.raise(titled("First"));
    await org.agent.raise(titled("Second"));
    await page.goto(url);
    const spot = await button(page, "Reject").boundingBox();
    await button(page, "Edit").tap();
    await button(page, "Cancel edit").tap();
    await page.waitForTimeout(400);
    await page.touchscreen.tap(spot.x + 10, spot.y + 10);
    await button(page, "Approve").tap();
    expect((await org.agent.wait(id)).decision.verdict).toBe("approve");

    const toast = page.locator("[data-sonner-toast]", { hasText: "Approved: First" });
    await expect(toast).toBeInViewport({ ratio: 1 });
    const [above, title] = [await toast.boundingBox(), await heading(page).boundingBox()];
    expect(above.y + above.height).toBeLessThan(title.y);
  });
});
