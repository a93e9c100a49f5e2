import { expect } from "@playwright/test";
import { groupBatch } from "@/lib/insights/refresh";
import { db } from "@/lib/platform/db";
import { button, test } from "./support/fixtures";

const WORDINGS = [
  "Should I reopen ticket 12?",
  "Can ticket 40 be opened again?",
  "Should I delete ticket 79?",
];

test("look-alikes are refused and confirmed with a click, and a double click splits once", async ({
  page,
  org,
}) => {
  const ids = [];
  for (const question of [...WORDINGS, WORDINGS[1]])
    ids.push((await org.agent.raise({ question, options: ["Yes", "No"] })).id);
  while (await groupBatch());
  const [reopen, again, remove] = await db().escalation.findMany({
    where: { id: { in: ids } },
    orderBy: { id: "asc" },
  });
  // This server runs no model, so the offers are stored as the model would store them.
  await db().lookAlike.createMany({
    data: [again, remove].map(({ organizationId, signature }) => ({
      organizationId,
      signature,
      otherSignature: reopen.signature,
      similarity: 0.8,
    })),
  });
  const offers = page.getByRole("list", { name: "Look-alikes" });

  await page.goto(`${org.home}/escalations/${remove.id}`);
  await expect(offers).toContainText(reopen.title);
  await button(page, "Different decisions").click();
  await expect(offers).toBeHidden();

  await page.goto(`${org.home}/findings`);
  await expect(offers.getByRole("listitem")).toHaveCount(1);
  await button(page, "Same decision").click();
  await expect(offers).toBeHidden();

  await page.goto(`${org.home}/groups/${again.groupId}`);
  await expect(page.getByRole("heading", { name: reopen.title })).toBeVisible();
  await expect(page).toHaveURL(`${org.home}/groups/${reopen.groupId}`);
  await page.getByRole("listitem").filter({ hasText: again.title }).getByRole("button").dblclick();
  await expect(button(page, "Split off")).toHaveCount(0);
  expect((await org.agent.get(ids[3])).group).toBe((await org.agent.get(again.id)).group);
});
