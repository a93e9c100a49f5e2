import { expect, type Page } from "@playwright/test";
import { approval, question } from "./support/client";
import { button, heading, navigation, pane, rows, test } from "./support/fixtures";

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key === "send" ? "ControlOrMeta+Enter" : key);
}

const MIX = [
  { body: question(), keys: ["2"], decision: { answers: [{ selected: ["US"] }] } },
  { body: approval(), keys: ["1"], decision: { verdict: "approve" } },
  { body: {}, keys: ["r", ..."ok12"], decision: { note: "ok12" } },
  {
    body: approval(),
    keys: ["r", ..."no", "Escape", "2"],
    decision: { verdict: "reject", note: "no" },
  },
  {
    body: {
      questions: [
        { question: "When?", options: ["Now", "Later"] },
        { question: "Who?", options: ["A", "B", "C"], multiSelect: true },
        { question: "Why?" },
      ],
    },
    keys: ["1", "1", "3", "]", "o", ..."so"],
    decision: { answers: [{ selected: ["Now"] }, { selected: ["A", "C"] }, { text: "so" }] },
  },
  { body: { kind: "alert" }, keys: ["2"], decision: { verdict: "stop" } },
];

test("20 mixed items are cleared by keyboard alone, while more arrive", async ({ page, org }) => {
  const items = [];
  for (let number = 0; number < 20; number++) {
    const { body, ...rest } = MIX[number % MIX.length];
    const alert = "kind" in body ? { type: "budget", subject: `${number}` } : undefined;
    items.push({
      ...rest,
      ...(await org.agent.raise({ ...body, alert, title: `Item ${number}.` })),
    });
  }
  await page.goto(`${org.home}/inbox`);
  // Answers queue up behind a slow line, as on a train.
  await page.route("**/answer?*", (route) => setTimeout(() => route.continue(), 100));
  const arrivals = [];
  for (const [number, { title, keys }] of items.entries()) {
    await expect(heading(page)).toHaveText(title);
    if (number % 3 === 0) {
      const urgency = number % 2 ? "high" : "low";
      arrivals.push(await org.agent.raise({ ...approval(), title: "Arrival", urgency }));
    }
    await press(page, ...keys, "send");
  }
  for (const { id, decision: _, title } of items) {
    const number = Number(/\d+/.exec(title));
    expect((await org.agent.wait(id)).decision, title).toMatchObject(
      MIX[number % MIX.length].decision,
    );
  }
  await expect(rows(page)).toHaveText(arrivals.map(() => /^Arrival/));
  await expect(navigation(page, "Inbox")).toHaveText(`Inbox ${arrivals.length}`);
});

test("a held key decides at most one item, and Ctrl-Enter alone picks no verdict", async ({
  page,
  org,
}) => {
  const [first, second] = [
    await org.agent.raise(question("First?")),
    await org.agent.raise(question("Second?")),
  ];
  const call = await org.agent.raise(approval());
  await page.goto(second.url);
  await page.getByRole("radio", { name: "EU" }).check();
  await press(page, "k");
  await expect(heading(page)).toHaveText("First?");
  await press(page, "1");
  await page.keyboard.down("Control");
  await page.keyboard.down("Enter");
  await expect(heading(page)).toHaveText("Second?");
  for (let count = 0; count < 10; count++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await page.keyboard.up("Control");

  await press(page, "j");
  await expect(button(page, "Approve")).toBeVisible();
  await press(page, "send", "2", "send");
  expect((await org.agent.wait(call.id)).decision.verdict).toBe("reject");
  expect([(await org.agent.get(first.id)).status, (await org.agent.get(second.id)).status]).toEqual(
    ["decided", "pending"],
  );
});

test("a failed send puts the item back with its draft, without taking the next one's place", async ({
  page,
  org,
}) => {
  const { id, url } = await org.agent.raise({ title: "Locked out" });
  await org.agent.raise(question("Next?"));
  await page.goto(url);
  await page.getByLabel("Your reply").fill("The spare key");
  await page.route("**/answer?*", (route) => route.abort());
  await press(page, "send");
  await expect(rows(page)).toHaveText([/Locked out.*Not sent/, /Next/]);
  await expect(page.getByText("Not sent: Locked out")).toBeVisible();
  await expect(heading(page)).toHaveText("Next?");

  await page.unrouteAll();
  await press(page, "k");
  await expect(pane(page).getByRole("alert")).toContainText("could not be reached");
  await press(page, "send");
  expect((await org.agent.wait(id)).decision.note).toBe("The spare key");
});

test("the palette runs commands and finds closed items, and single keys can be turned off", async ({
  page,
  org,
}) => {
  const { id, url } = await org.agent.raise({ ...approval(), title: "倉庫の返金" });
  await page.goto(url);
  await expect(heading(page)).toBeVisible();
  await press(page, "ControlOrMeta+k");
  // Typed before the palette has loaded, and not taken for c, claim.
  await page.keyboard.type("reject");
  await expect(page.getByRole("option", { selected: true })).toContainText("Choose: Reject");
  await press(page, "Enter");
  await expect(pane(page)).toContainText("Reject is chosen");
  expect(await org.agent.get(id)).toMatchObject({ status: "pending", assignee: null });
  await press(page, "send");
  expect((await org.agent.wait(id)).decision.verdict).toBe("reject");

  await press(page, "ControlOrMeta+k");
  await page.getByRole("combobox", { name: "Search or run" }).fill("返金");
  await page.getByRole("option", { name: "倉庫の返金" }).click();
  await expect(page).toHaveURL(/history\?id=/);

  await press(page, "?");
  await page.getByLabel("Single-key shortcuts").uncheck();
  await press(page, "Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await press(page, "?", "ControlOrMeta+k");
  await expect(page.getByRole("dialog")).toHaveAccessibleName("Search or run a command");
});
