import { expect } from "@playwright/test";
import { authenticateKey } from "@/lib/access/authenticate";
import { raiseEscalation } from "@/lib/raising/raise";
import { question } from "./support/client";
import { rows, test } from "./support/fixtures";

test("ten tabs share one stream over HTTP/1.1, and hand it on", async ({ context, org }) => {
  await org.agent.raise(question("First?"));
  let streams = 0;
  context.on("request", (request) => request.url().endsWith("/events") && streams++);
  const tabs = [];
  for (let count = 0; count < 10; count++) {
    const tab = await context.newPage();
    await tab.goto(`${org.home}/inbox`);
    if (count === 0) await expect.poll(() => streams).toBe(1);
    tabs.push(tab);
  }
  await org.agent.raise(question("Second?"));
  for (const tab of tabs) await expect(tab).toHaveTitle(/^\(2\)/);
  expect(streams).toBe(1);

  await tabs.shift()?.close();
  await org.agent.raise(question("Third?"));
  for (const tab of tabs) await expect(rows(tab)).toHaveCount(3);
  expect(streams).toBe(2);
});

test("a lost connection is shown, and heals with nothing missed", async ({
  page,
  org,
  installation,
}) => {
  await org.agent.raise(question("Before?"));
  await page.goto(`${org.home}/inbox`);
  await org.agent.raise(question("Live?"));
  await expect(rows(page)).toHaveCount(2);

  await installation.whileStopped(async () => {
    await expect(page.getByText("Connection lost")).toBeVisible();
    await raiseEscalation(await authenticateKey(org.agent.key), question("Meanwhile?"));
  });
  await expect(rows(page)).toHaveText([/Before/, /Live/, /Meanwhile/]);
  await expect(page.getByText("Connection lost")).toBeHidden();
});

test("the console says when the database is away, and recovers unaided", async ({
  page,
  org,
  installation,
}) => {
  await org.agent.raise(question("Before?"));
  await page.goto(`${org.home}/inbox`);
  await org.agent.raise(question("Live?"));
  await expect(rows(page)).toHaveCount(2);

  await installation.whileDatabaseIsAway(async () => {
    await expect(page.getByText("Holdpoint cannot reach its database")).toBeVisible();
    expect((await org.agent.call("POST", "/escalations", question())).status).toBe(503);
    expect((await org.agent.call("GET", "/health")).status).toBe(503);
    expect((await org.agent.call("GET", "/health/live")).status).toBe(200);
  });
  await expect(page.getByText("Reconnecting…")).toBeHidden();
  await org.agent.raise(question("After?"));
  await expect(rows(page)).toHaveCount(3);
});
