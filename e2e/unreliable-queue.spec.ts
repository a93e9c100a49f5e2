import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import fc from "fast-check";
import { approval } from "./support/client";
import { pane, rows, test } from "./support/fixtures";

const ITEMS = 16;
const LABELS = { approve: "Approved", reject: "Rejected" };

const PLANS = fc.sample(
  fc.record({
    verdict: fc.constantFrom("approve", "reject"),
    fate: fc.constantFrom(
      "arrives",
      "request lost",
      "reply lost",
      "colleague first",
      "colleague early",
    ),
    latency: fc.integer({ min: 0, max: 500 }),
  }),
  { seed: 16, numRuns: ITEMS },
);

test("on a bad line, beside a colleague, every decision was chosen and every message is true", async ({
  page,
  org,
}) => {
  test.slow();
  const grace = await org.member("Grace", "operator");
  const items = [];
  for (const [number, plan] of PLANS.entries()) {
    const { id, title } = await org.agent.raise({
      ...approval({ number }),
      title: `Item ${number}.`,
    });
    items.push({ id, title, ...plan, tries: 0 });
  }
  const opposite = ({ verdict }) => (verdict === "approve" ? "reject" : "approve");
  const overtake = (item) =>
    grace.api.call("POST", `/escalations/${item.id}/answer`, { verdict: opposite(item) });

  await page.route("**/api/console/*/escalations/*", async (route) => {
    await sleep(60);
    await route.continue();
  });
  await page.route("**/answer?*", async (route) => {
    const item = items.find(({ id }) => route.request().url().includes(id));
    const fate = item.tries++ === 0 ? item.fate : "arrives";
    await sleep(item.latency);
    if (fate === "colleague first") await overtake(item);
    if (fate === "reply lost") await route.fetch();
    await (fate.endsWith("lost") ? route.abort() : route.continue());
  });
  await page.goto(`${org.home}/inbox`);
  await page.evaluate(() => {
    const said = new Set();
    Object.assign(window, { said });
    new MutationObserver(() => {
      const messages = "[data-sonner-toast], [aria-label='Unsent answers'] li";
      for (const { textContent } of document.querySelectorAll(messages)) said.add(textContent);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  });

  /** As a person would: reads what is open, and gives the verdict that is meant for it. */
  async function workOnce() {
    const [title] = await pane(page).getByRole("heading", { level: 2 }).allTextContents();
    const item = items.find((one) => one.title === title);
    if (!item || !(await page.getByRole("region", { name: "Your answer" }).isVisible())) {
      return page.keyboard.press("j");
    }
    if (item.fate === "colleague early") overtake(item);
    await page.keyboard.press(item.verdict === "approve" ? "1" : "2");
    await page.keyboard.press("ControlOrMeta+Enter");
  }
  const countPending = async () =>
    (await grace.api.succeed("GET", "/escalations?status=pending")).items.length;
  while ((await countPending()) > 0) await workOnce();
  await expect(rows(page)).toHaveCount(0);
  await expect(page.getByText("All clear")).toBeVisible();
  await expect(page.getByText("Not confirmed")).toHaveCount(0);

  const said = await page.evaluate(() => [...window.said]);
  for (const item of items) {
    const { verdict, by } = (await org.agent.get(item.id)).decision;
    const isOwn = by.name === "Ada";
    expect(verdict, item.title).toBe(isOwn ? item.verdict : opposite(item));
    for (const message of said.filter((text) => text.includes(item.title))) {
      const truths = [
        isOwn && `${LABELS[verdict]}: `,
        item.fate.endsWith("lost") && "Not confirmed: ",
        (!isOwn || item.fate === "request lost") && "Not sent: ",
      ];
      expect(
        truths.some((start) => start && message.startsWith(start)),
        message,
      ).toBe(true);
    }
  }
  for (const start of ["Approved: ", "Rejected: ", "Not confirmed: ", "Not sent: "]) {
    expect(
      said.some((text) => text.startsWith(start)),
      start,
    ).toBe(true);
  }
});
