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
  await expect(rows(page).getByRole("img", { name: "asked 3 times" })).toBeVisible();
  await expect(page.getByRole("list", { name: "Flags" })).toContainText(
    "asked 3 times in the last 30 days",
  );
  await expect(
    page.getByRole("region", { name: "How this went before" }).getByRole("listitem"),
  ).toHaveText([/Waive it.*Ada/, /Waive it.*Ada/]);

  await navigation(page, "Findings").click();
  await page.getByRole("link", { name: "Write a standing answer" }).click();
  const replay = page.getByRole("region", { name: "Replayed on history" });
  await expect(replay).toContainText("would have answered 1 escalation.");
  await button(page, "Any id in place of INV-2").click();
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
  await expect(page.getByText("reached people; 0 since")).toBeVisible();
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
  await button(page, "Remove the condition on /order").click();
  await page.getByLabel("Comparison").selectOption("lte");
  await page.getByLabel("Value").fill("50");
  await expect(page.getByRole("region", { name: "Replayed on history" })).toContainText(
    /1 the same way, and 1 otherwise.*A known fraudster/,
  );
  await button(page, "Save standing answer").click();
  await expect(page.getByText("Approve refund where amount is at most 50")).toBeVisible();

  const statusOf = async (amount: number) => (await org.agent.raise(approval({ amount }))).status;
  expect([await statusOf(50), await statusOf(500)]).toEqual(["decided", "pending"]);
  await button(page, "Revoke").click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByRole("region", { name: "Ended" })).toBeVisible();
  expect(await statusOf(50)).toBe("pending");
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
