import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { VIEW_PAGES } from "@/components/inbox/views";
import { authenticateKey } from "@/lib/access/authenticate";
import { inviteMember } from "@/lib/access/invitations";
import { groupBatch } from "@/lib/insights/refresh";
import { entryPoints } from "./access/entry-points";
import { approval, question } from "./support/client";
import { button, heading, type Organization, test } from "./support/fixtures";

// Between them, these two put every element in both themes' colours.
const LOOKS = [
  { colorScheme: "light", width: 1440 },
  { colorScheme: "dark", width: 390 },
] as const;

const LONG = "https://files.example.com/".padEnd(200, "a-very-long-name");

/** Whatever scrolls sideways, other than tables and code, which are meant to. */
function sidewaysScrollers() {
  return [...document.querySelectorAll("html, main, main *")]
    .filter((element) => element.scrollWidth > element.clientWidth + 1)
    .filter(
      (element) => element.matches("html, main") || getComputedStyle(element).overflowX === "auto",
    )
    .filter((element) => !element.matches("pre, textarea, :has(> table)"))
    .map((element) => element.outerHTML.slice(0, 120));
}

async function inspect(page: Page, name: string) {
  await expect(page.locator("[class*=':animate-pulse']")).toHaveCount(0);
  // After a click, the answer buttons are dimmed and take no clicks for a second.
  await page.waitForFunction(() =>
    document.getAnimations().every(({ animationName }) => animationName !== "unclickable"),
  );
  for (const { colorScheme, width } of LOOKS) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 900 });
    const axe = new AxeBuilder({ page }).options({ rules: { "target-size": { enabled: true } } });
    const { violations } = await axe.setLegacyMode().analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`),
    );
    expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
    expect.soft(await page.evaluate(sidewaysScrollers), `${name}, ${width}`).toEqual([]);
  }
  await page.setViewportSize({ width: 1440, height: 900 });
}

async function furnish({ agent, admin, home }: Organization) {
  const evidence = {
    goal: "إعادة المبلغ إلى العميل",
    summary: `**注文812** の返金です。${LONG}`,
    trigger: { source: "email", content: { body: LONG, amount: 40 } },
    attempts: [{ tool: "look_up", arguments: { order: 812 }, error: "Timed out" }],
    suggestion: { assumption: "It was paid", confidence: 0.8 },
    links: [LONG],
    run: { id: "one" },
    labels: { team: "payments" },
  };
  await admin.api.succeed("POST", "/channels", {
    type: "webhook",
    url: `${new URL(home).origin}/api/v1/health`,
  });
  for (const region of ["EU", "EU", "US"]) {
    const { id } = await agent.raise({
      ...question(),
      suggestion: { answers: [{ selected: "EU" }] },
    });
    await admin.api.post(id, "answer", { answers: [{ selected: [region] }] });
  }
  await admin.api.succeed("POST", "/standing-answers", { instruction: "Be brief." });
  await admin.api.succeed("PATCH", "/agents/billing-bot", { limits: { toolCallsPerDay: 0 } });
  const asked = await agent.raise({ ...question(), ...evidence, urgency: "high" });
  const calls = [
    await agent.raise({ ...approval(), ...evidence }),
    await agent.raise(approval({ url: LONG })),
  ];
  const { escalation: alert } = await agent.succeed("POST", "/gate", { ...approval(), key: "one" });
  await admin.api.post(asked.id, "note", { note: "שלום, ask legal" });
  while (await groupBatch());
  return { asked: await agent.get(asked.id), call: calls[0], alert };
}

const isPage = (entry: string) => entry.startsWith("/") && !/^\/api|\.\w+$/.test(entry);

test("every page passes axe in both themes, and fits a phone", async ({
  page,
  org,
  installation,
}) => {
  test.setTimeout(300_000);
  await page.goto(`${org.home}/inbox`);
  await inspect(page, "first run");
  const { asked } = await furnish(org);
  const link = await inviteMember(await authenticateKey(org.admin.api.key), {
    email: "new@example.com",
    role: "viewer",
  });
  const choices = {
    "[view]": Object.values(VIEW_PAGES).map(({ path }) => path),
    "[section]": ["overview", "backlog", "overrides", "volume"],
    "[name]": ["billing-bot"],
    "groups/[id]": [`groups/${asked.group}`],
    "escalations/[id]": [`escalations/${asked.id}`],
    "routing/[id]": ["routing/new"],
    "join/[token]": [new URL(link).pathname.slice(1)],
    "[token]": ["spent"],
    "[org]": [org.slug],
  };
  const paths = Object.entries(choices).reduce(
    (all, [blank, values]) =>
      all.flatMap((path) =>
        path.includes(blank) ? values.map((value) => path.replace(blank, value)) : path,
      ),
    entryPoints().filter(isPage),
  );
  const seen = new Set();
  const isInside = (path: string) => path.includes(org.slug);
  for (const path of [
    ...paths.filter(isInside),
    "sign out",
    ...paths.filter((one) => !isInside(one)),
    "/no/such/page/here",
  ]) {
    if (path === "sign out") {
      await page.context().clearCookies();
      continue;
    }
    await page.goto(installation.url + path);
    if (!seen.has(page.url())) await inspect(page, path);
    seen.add(page.url());
  }
  expect(seen.size).toBeGreaterThan(25);
});

test("so does each way of answering, and each overlay", async ({ page, org }) => {
  const { call, alert } = await furnish(org);
  const steps: [string, () => Promise<unknown>][] = [
    ["an alert", () => page.goto(alert.url).then(() => button(page, "Raise the limit…").click())],
    ["an approval", () => page.goto(call.url).then(() => button(page, "Private note").click())],
    ["an edit", () => button(page, "Edit").click()],
    [
      "its changes",
      () =>
        page
          .getByLabel("amount", { exact: true })
          .fill("5")
          .then(() => button(page, "Review changes").click()),
    ],
    [
      "bulk",
      () =>
        button(page, "Answer with 1 other like it")
          .click()
          .then(() => page.getByRole("table").waitFor()),
    ],
  ];
  for (const [name, step] of steps) {
    await step();
    await inspect(page, name);
  }
  await page.goto(call.url);
  await heading(page).click();
  for (const key of ["ControlOrMeta+k", "?", "a"]) {
    await page.keyboard.press(key);
    await page.getByRole("dialog").waitFor();
    await inspect(page, key);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  await page.setViewportSize({ width: 390, height: 900 });
  await page.goto(`${org.home}/inbox`);
  await button(page, "Open navigation").click();
  await inspect(page, "the navigation drawer");
});
