import { expect } from "@playwright/test";
import { approval } from "./support/client";
import { button, navigation, pane, rows, test } from "./support/fixtures";

const lateFee = (invoice: number, start = "Should I waive") => ({
  questions: [
    {
      question: `${start} the late fee on invoice INV-${invoice}?`,
      options: ["Waive it", "Keep it"],
    },
  ],
});
const WAIVE = { answers: [{ selected: ["Waive it"] }] };

test("three repeats make a finding, then a standing answer, and a fourth is answered at once", async ({
  page,
  org,
}) => {
  for (const invoice of [1, 2])
    await org.admin.api.post((await org.agent.raise(lateFee(invoice))).id, "answer", WAIVE);
  await page.goto((await org.agent.raise(lateFee(3))).url);
  await expect(rows(page).first()).toContainText("Repeated");
  await expect(page.getByRole("list", { name: "Flags" })).toContainText(
    "asked 3 times in the last 30 days",
  );
  await expect(
    page.getByRole("region", { name: "How this went before" }).getByRole("listitem"),
  ).toHaveText([/Waive it.*Ada/, /Waive it.*Ada/]);

  await navigation(page, "Findings").click();
  await expect(page.getByText("Drafted standing answer")).toBeVisible();
  await page.getByRole("link", { name: "Review the draft" }).click();
  const replay = page.getByRole("region", { name: "Replayed on history" });
  await expect(replay).toContainText(
    "would have answered 3 escalations. People decided 2 the same way",
  );
  await button(page, "Save standing answer").click();
  await expect(page.getByText("Answered 0 times")).toBeVisible();

  expect(await org.agent.raise(lateFee(4))).toMatchObject({
    status: "decided",
    decision: { ...WAIVE, by: { type: "rule" } },
  });
  await page.reload();
  await page.getByRole("link", { name: "Answered 1 time" }).click();
  await expect(rows(page)).toHaveText([/INV-4/]);
  await navigation(page, "Findings").click();
  await expect(page.getByText("Nothing to fix")).toBeVisible();
  await page.getByRole("link", { name: "Fixed" }).click();
  await expect(page.getByText("reached people. Since the fix, the total is 0")).toBeVisible();
});

test("a rule drafted from an approval shows where people decided otherwise, and can be revoked", async ({
  page,
  org,
}) => {
  const decide = async (amount: number, answer: object) =>
    org.admin.api.post(
      (await org.agent.raise(approval({ order: amount, amount }))).id,
      "answer",
      answer,
    );
  await decide(40, { verdict: "reject", note: "A known fraudster." });
  await page.goto((await decide(20, { verdict: "approve" })).url);
  await page.getByRole("link", { name: "Make it a standing answer" }).click();
  await expect(page.getByLabel("Comparison for /order")).toHaveValue("free");
  await page.getByLabel("Comparison for /amount").selectOption("lte");
  await page.getByLabel("Value for /amount").fill("50");
  await expect(page.getByRole("region", { name: "Replayed on history" })).toContainText(
    /1 the same way, and 1 differently.*A known fraudster/,
  );
  await button(page, "Save standing answer").click();
  await expect(page.getByRole("region", { name: "In force" })).toContainText(
    /amount is at most 50, with any order.*Daily limit: 10/s,
  );

  const statusOf = async (amount: number) => (await org.agent.raise(approval({ amount }))).status;
  expect([await statusOf(50), await statusOf(500)]).toEqual(["decided", "pending"]);
  await page.goto((await org.agent.raise(approval({ amount: 50 }))).url);
  await expect(pane(page)).toContainText(
    "The standing answer had already approved this same call that day.",
  );
  await navigation(page, "Standing answers").click();
  await button(page, "Revoke").click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByRole("region", { name: "Ended" })).toBeVisible();
  expect(await statusOf(49)).toBe("pending");
});

test("a merged wording goes to a person with the rule shown, and one click adds it", async ({
  page,
  org,
}) => {
  await org.admin.api.succeed("POST", "/standing-answers", {
    match: { question: "Should I waive the late fee on invoice {id}?" },
    answer: WAIVE,
  });
  await org.agent.raise(lateFee(1));
  const reworded = await org.agent.raise(lateFee(2, "May I drop"));
  expect(reworded.status).toBe("pending");

  await page.goto(reworded.url);
  await page.getByRole("link", { name: "Merge it with its repeats" }).click();
  await page.getByLabel("Find a group").fill("waive");
  await button(page, "Merge into this").click();
  await expect(page.getByRole("region", { name: "Wordings" }).getByRole("listitem")).toHaveCount(2);

  await page.goto(reworded.url);
  await expect(pane(page)).toContainText(
    "A standing answer covers a question that resembles this one",
  );
  await button(page, "Add this wording").click();
  await expect(button(page, "Add this wording")).toBeHidden();
  expect((await org.agent.raise(lateFee(3, "May I drop"))).status).toBe("decided");
  expect((await org.agent.get(reworded.id)).status).toBe("pending");

  await button(page, "Not the same decision").click();
  await expect(page.getByText("Split off")).toBeVisible();
  await page.goto(`${org.home}/escalations?group=${(await org.agent.get(reworded.id)).group}`);
  await expect(rows(page).filter({ hasText: "Should I waive" })).toHaveCount(0);
  await expect(rows(page).filter({ hasText: "INV-2" })).toHaveCount(1);
});

test("any id leaves an amount as it is, and other amounts go up to a limit", async ({
  page,
  org,
}) => {
  const credit = (amount: number, order: number) => ({
    title: `Order ${order} was late`,
    questions: [
      {
        question: `Give a $${amount} credit on order ${order}?`,
        options: [{ label: "Yes", description: `Adds $${amount} to order ${order}` }, "No"],
      },
    ],
  });
  const { id, url } = await org.agent.raise(credit(5, 801));
  await org.admin.api.post(id, "answer", { answers: [{ selected: ["Yes"] }] });
  await page.goto(url);
  await page.getByRole("link", { name: "Make it a standing answer" }).click();
  await button(page, "Use every wording, with any id").click();
  await expect(button(page, "Other amounts in place of 5")).toHaveAttribute(
    "aria-pressed",
    "false",
  );
  await button(page, "Other amounts in place of 5").click();
  await page.getByLabel("Amounts up to").fill("20");
  await button(page, "Save standing answer").click();
  await expect(page.getByText("Answered 0 times")).toBeVisible();

  expect((await org.agent.raise(credit(20, 802))).status).toBe("decided");
  await page.goto((await org.agent.raise(credit(50_000, 803))).url);
  await expect(pane(page)).toContainText("an amount that is not from 0 to 20");
});
