import { expect } from "@playwright/test";
import { approval } from "./support/client";
import { button, pane, test } from "./support/fixtures";

test("markup from an agent stays text, and loads nothing", async ({ page, org, installation }) => {
  // If anything were fetched, it would be from this test's own server.
  const bait = `${installation.url}/bait`;
  const html = `<img src="${bait}" onerror="document.title='run'"><script>document.title='run'</script>`;
  const { url } = await org.agent.raise({
    ...approval({ body: html, formula: "=SUM(A1:A9)" }),
    title: html,
    goal: "<!channel>",
    summary: `${html}\n\n![pixel](${bait}) [click](javascript:alert(1)) [docs](https://example.com/docs)`,
    trigger: { content: html },
  });
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(url);

  const summary = page.getByRole("figure", { name: "own account" });
  await expect(summary.getByRole("link")).toHaveText(["docs"]);
  await expect(summary).toContainText(
    `![pixel](${bait}) click (javascript:alert(1)) docs (example.com)`,
  );
  await expect(summary).toContainText(html);
  await expect(pane(page).getByRole("heading", { level: 2 })).toHaveText(html);
  await expect(pane(page)).toContainText("<!channel>");
  await expect(pane(page)).toContainText("=SUM(A1:A9)");
  await expect(page.locator("main").locator("img, script")).toHaveCount(0);
  await expect(page).toHaveTitle("(1) Inbox · Holdpoint");
  expect(fetched).not.toContain(bait);
});

test("invisible and direction-changing characters in a call are spelled out", async ({
  page,
  org,
}) => {
  const { url } = await org.agent.raise(
    approval({ file: "invoice\u202efdp.exe", "t\u200bo": "a\u0000b\ud800", tags: "ok\u{e0041}" }),
  );
  await page.goto(url);
  const call = page.getByRole("figure", { name: "Proposed call" });
  await expect(call).toContainText(
    "fileinvoice⟨U+202E⟩fdp.exet⟨U+200B⟩oa⟨U+0000⟩b⟨U+D800⟩tagsok⟨U+E0041⟩",
  );
  await call.getByRole("button", { name: "Raw" }).click();
  await expect(call).toContainText('"invoice⟨U+202E⟩fdp.exe"');
});

test("secrets reach no page, and a manager's reveal is recorded", async ({
  page,
  org,
  installation,
}) => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const card = "4242".repeat(4);
  const text = `use ${token} or ${card}`;
  const { id, url } = await org.agent.raise({
    action: { tool: "pay", arguments: { text, to: "account-70113", amount: 5 } },
    title: text,
    goal: text,
    summary: text,
    trigger: { content: text },
    attempts: [{ tool: "try", error: text }],
    labels: { text },
    run: { id: "run", state: "state-for-no-one" },
    sensitive: ["/action/arguments/to"],
  });
  const received: Promise<string>[] = [];
  page.on("requestfinished", (request) =>
    received.push(
      request
        .response()
        .then((response) => response?.text() ?? "")
        .catch(() => ""),
    ),
  );
  await page.goto(url);
  await expect(pane(page)).toContainText("billing-bot itself hid part of this call");
  await expect(pane(page)).toContainText("[masked: GitHub token]");
  const everything = [
    ...(await Promise.all(received)),
    await page.content(),
    installation.output(),
  ].join();
  expect(everything).toContain('"hasHiddenValues":true');
  for (const secret of [token, card, "account-70113", "state-for-no-one"])
    expect(everything).not.toContain(secret);

  await button(page, "Reveal").click();
  await expect(pane(page)).toContainText("account-70113");
  await expect(pane(page)).toContainText("Hidden values revealed by Ada");
  await expect(pane(page)).not.toContainText("state-for-no-one");

  await button(page, "Edit").click();
  await page.getByLabel("amount").fill("4");
  await button(page, "Review changes").click();
  await button(page, "Approve with changes").click();
  expect((await org.agent.wait(id)).decision.arguments).toEqual({
    text,
    to: "account-70113",
    amount: 4,
  });
});

test("all of 500 attempts and of a megabyte can be reached", async ({ page, org }) => {
  const attempts = Array.from({ length: 500 }, (_, index) => ({
    tool: `step_${index + 1}`,
    result: "ok",
  }));
  const log = `${"INFO one more line of a very long log\n".repeat(25_000)}ERROR the last line`;
  await page.goto(
    (await org.agent.raise({ title: "Stuck", attempts, trigger: { content: log } })).url,
  );
  await button(page, "Show 480 earlier attempts").click();
  await expect(page.getByRole("region", { name: "What it tried" }).locator("li")).toHaveCount(500);
  const trigger = page.locator('figure[aria-label="Trigger"] pre');
  expect(await trigger.textContent()).toBe(log);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true });

  test("the end of a 20 KB argument can be read with the buttons in reach", async ({
    page,
    org,
  }) => {
    const { id } = await org.agent.raise(approval({ command: `echo ${"x".repeat(20_000)} | sh` }));
    await page.goto(`${org.home}/inbox`);
    await page.getByRole("link", { name: "Run refund" }).tap();
    const lastPipe = page
      .getByRole("figure", { name: "Proposed call" })
      .getByText("|", { exact: true });
    await lastPipe.scrollIntoViewIfNeeded();
    await expect(lastPipe).toBeInViewport({ ratio: 1 });
    await expect(button(page, "Reject")).toBeInViewport({ ratio: 1 });
    await expect(button(page, "Approve")).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await button(page, "Reject").tap();
    expect((await org.agent.wait(id)).decision.verdict).toBe("reject");
  });
});
