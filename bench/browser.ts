// The inbox in a real browser, with 10,000 pending: `npm run bench:browser`.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "@playwright/test";
import { findBrowser } from "@/scripts/browser.mjs";
import { type ServerProcess, startServer } from "@/tests/support/server-process";
import { connect } from "./client";
import { RATE_LIMIT } from "./contenders";
import { CLIENTS, percentile } from "./measures";

const PENDING = 10_000;
const SAMPLES = 40;
/** An operator who reads nothing would still take longer than this over an item. */
const PAUSE_MS = 600;
const PASSWORD = "a password for the benchmark";

async function fill(server: ServerProcess): Promise<string> {
  const keys = await server.createKeys();
  await server.command(
    "member add --org acme --email ada@example.com --role admin --password-stdin".split(" "),
    PASSWORD,
  );
  const client = connect({ ...server, ...keys });
  let raised = 0;
  const raiseOn = async (): Promise<void> => {
    while (raised++ < PENDING) await client.raise();
  };
  await Promise.all(Array.from({ length: CLIENTS }, raiseOn));
  await client.close();
  // Grouping so many at once is not part of an ordinary day.
  const headers = { authorization: `Bearer ${keys.agentKey}` };
  const newest = async () =>
    (await fetch(`${server.url}/api/v1/escalations?limit=1`, { headers })).json();
  while (!((await newest()) as { items: { group: string }[] }).items[0]?.group) await sleep(500);
  return keys.agentKey;
}

/** Returns the compressed bytes of script that opening the inbox and an item loads into an empty cache. */
async function openInbox(page: Page, url: string): Promise<number> {
  const { csrfToken } = await (await page.request.get(`${url}/api/auth/csrf`)).json();
  const form = { csrfToken, email: "ada@example.com", password: PASSWORD };
  await page.request.post(`${url}/api/auth/callback/credentials`, { form, maxRedirects: 0 });
  await page.goto(`${url}/acme/inbox`);
  await sleep(1000);
  await page.getByRole("button", { name: "Send answer" }).waitFor();
  await sleep(1000);
  return page.evaluate<number>(`performance.getEntriesByType("resource")
    .filter(({ name }) => name.includes(".js")).reduce((sum, one) => sum + one.encodedBodySize, 0)`);
}

/** Resolves with the time of day at which the text under the selector has changed and been painted. */
async function watch(page: Page, selector: string): Promise<() => Promise<number>> {
  await page.evaluate(`{
    const read = () => document.querySelector(${JSON.stringify(selector)})?.textContent;
    const before = read();
    globalThis.painted = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!read() || read() === before) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
  }; undefined`);
  return () => page.evaluate<number>("painted");
}

async function keyToNextItem(page: Page, key: string, first?: string): Promise<number> {
  if (first) await page.keyboard.press(first);
  await sleep(PAUSE_MS);
  const painted = await watch(page, "article h2");
  await page.evaluate(
    `onkeydown = ({ timeStamp }) => (globalThis.pressed = performance.timeOrigin + timeStamp); undefined`,
  );
  await page.keyboard.press(key);
  return (await painted()) - (await page.evaluate<number>("pressed"));
}

async function raiseToScreen(
  page: Page,
  url: string,
  key: string,
  selector: string,
): Promise<number> {
  await sleep(PAUSE_MS + Math.random() * PAUSE_MS);
  const painted = await watch(page, selector);
  const sent = Date.now();
  const body = JSON.stringify({ title: `Arrival ${sent}` });
  await fetch(`${url}/api/v1/escalations`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}` },
    body,
  });
  return (await painted()) - sent;
}

async function report(name: string, timeOne: () => Promise<number>): Promise<void> {
  const times: number[] = [];
  while (times.length < SAMPLES) times.push(await timeOne());
  const [p50, p95] = [0.5, 0.95].map((share) => percentile(times, share).toFixed(0));
  console.log(`${name}: p50 ${p50} ms, p95 ${p95} ms`);
}

const server = await startServer({ HOLDPOINT_RATE_LIMIT: String(RATE_LIMIT) });
const browser = await chromium.launch({ executablePath: findBrowser() });
try {
  const key = await fill(server);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  console.log(
    `Compressed JavaScript: ${((await openInbox(page, server.url)) / 1000).toFixed(0)} kB`,
  );
  await report("j to the next item", () => keyToNextItem(page, "j"));
  await report("Ctrl-Enter to the next item", () => keyToNextItem(page, "Control+Enter", "1"));
  await report("Raise to the badge", () =>
    raiseToScreen(page, server.url, key, "nav a[href$=inbox]"),
  );
  // In the inbox a new one waits its turn behind thousands. This list has the newest first.
  await page.goto(`${server.url}/acme/escalations?status=pending`);
  await report("Raise to its row", () =>
    raiseToScreen(page, server.url, key, "ul[aria-label=Escalations] [dir=auto]"),
  );
} finally {
  await browser.close();
  await server.stop();
}
