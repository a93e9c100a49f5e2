import { expect } from "@playwright/test";
import { approval } from "./support/client";
import { button, heading, rows, test } from "./support/fixtures";

async function raiseEach(agent, bodies: object[]) {
  const items = [];
  for (const body of bodies) items.push(await agent.raise(body));
  return items;
}

const verdictsOf = (agent, items) =>
  Promise.all(items.map(async ({ id }) => (await agent.get(id)).decision?.verdict));

test("unticking in the list, one's own draft and a late note each keep an item out", async ({
  page,
  org,
}) => {
  const items = await raiseEach(
    org.agent,
    [11, 12, 13, 14, 15].map((order) => approval({ order })),
  );
  const grace = await org.member("Grace", "operator");
  await page.goto(items[0].url);
  await page.getByLabel("Note").fill("Only half of this one");
  await page.getByRole("checkbox", { name: /Select.*11/ }).check();
  await button(page, "All").click();
  await button(page, "Answer together").click();
  await expect(page.getByRole("row").nth(1)).toContainText("You have an unsent draft");
  await page.getByRole("checkbox", { name: /Select.*12/ }).uncheck();
  await expect(button(page, "Approve these 3")).toBeVisible();
  await grace.api.post(items[2].id, "note", { note: "Do not refund" });
  await button(page, "Approve these 3").click();

  await expect(page.getByRole("list", { name: "Unsent answers" })).toContainText(
    /order 13.*A note/,
  );
  expect(await verdictsOf(org.agent, items)).toEqual([
    undefined,
    undefined,
    undefined,
    "approve",
    "approve",
  ]);
});

test("a choice keeps its label when an item with other options joins", async ({ page, org }) => {
  const offering = (...options: string[]) => ({ question: "What now?", options });
  const items = await raiseEach(org.agent, [
    offering("Archive", "Keep", "Delete"),
    offering("Keep", "Delete"),
  ]);
  await page.goto(items[0].url);
  await expect(heading(page)).toBeVisible();
  for (const key of "xb") await page.keyboard.press(key);
  await page.getByRole("radio", { name: "Keep" }).check();
  await page
    .getByRole("checkbox", { name: /^Select/ })
    .last()
    .check();
  await expect(page.getByRole("radio")).toHaveCount(2);
  await button(page, "Answer these 2").click();
  for (const { id } of items) {
    expect((await org.agent.wait(id)).decision.answers[0].selected).toEqual(["Keep"]);
  }
});

test("titles, labels, keys and attempts show, and the odd one out starts unticked", async ({
  page,
  org,
}) => {
  const restart = (number: number) => ({
    ...approval({}),
    title: `Restart web-${number} on ${number === 3 ? "production" : "staging"}`,
    key: `job-${number}`,
    labels: { host: `web-${number}` },
    attempts: [{ tool: "ping", error: `Timed out after ${number} s` }],
  });
  await raiseEach(
    org.agent,
    Array.from({ length: 52 }, (_, number) => restart(number + 1)),
  );
  await page.goto(`${org.home}/inbox`);
  await rows(page).first().hover();
  await page
    .getByRole("checkbox", { name: /^Select/ })
    .first()
    .check();
  await button(page, "First 50").click();
  await expect(
    page.getByText("The list has more escalations, which are not selected"),
  ).toBeVisible();
  await button(page, "Answer together").click();
  await expect(page.getByRole("columnheader")).toContainText(["Title", "Key", "host", "Attempts"]);
  await expect(page.getByRole("checkbox", { name: /Include.*production/ })).not.toBeChecked();
  await expect(button(page, "Approve these 49")).toBeVisible();
});

test("what was left out stays out when the first item leaves the selection", async ({
  page,
  org,
}) => {
  const amounts = ["40.00", "41.00", "42.00", "43.00", "50000.00"];
  const items = await raiseEach(
    org.agent,
    amounts.map((amount) => approval({ amount })),
  );
  await page.goto(items[0].url);
  await page.getByRole("checkbox", { name: /Select.*40/ }).check();
  await button(page, "All").click();
  await button(page, "Answer together").click();
  await page
    .getByRole("row", { name: /41\.00/ })
    .getByRole("checkbox")
    .uncheck();
  await expect(button(page, "Approve these 3")).toBeVisible();
  await org.admin.api.post(items[0].id, "answer", { verdict: "reject" });
  await button(page, "Approve these 2").click();
  await expect
    .poll(() => verdictsOf(org.agent, items))
    .toEqual(["reject", undefined, "approve", "approve", undefined]);
});
