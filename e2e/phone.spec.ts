import { expect } from "@playwright/test";
import { approval } from "./support/client";
import { button, heading, rows, signInByForm, test } from "./support/fixtures";

test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

test("from a link, through sign-in, to the end of a 20 KB argument and an answer by thumb", async ({
  page,
  org,
}) => {
  const { id, url } = await org.agent.raise(
    approval({ sql: `${"SELECT 1; ".repeat(2000)}DROP TABLE orders` }),
  );
  const next = await org.agent.raise({ ...approval(), title: "The next one" });
  await page.context().clearCookies();
  await page.goto(url);
  await signInByForm(page, org.admin.email);
  await expect(heading(page)).toContainText("Run refund");

  const end = page.getByText("DROP TABLE orders");
  await end.evaluate((element) => element.scrollIntoView({ block: "end" }));
  const [text, bar] = [
    await end.boundingBox(),
    await page.getByRole("region", { name: "Your answer" }).boundingBox(),
  ];
  expect(text.y + text.height).toBeLessThanOrEqual(bar.y + 1);
  expect(text.x + text.width).toBeLessThanOrEqual(390);
  await expect(button(page, "Approve")).toBeInViewport({ ratio: 1 });
  const { x, y, height } = await button(page, "Approve").boundingBox();
  expect([y > 844 * 0.75, height >= 40]).toEqual([true, true]);

  // The second tap of a double tap lands on the next item's button.
  for (const _ of "12") await page.touchscreen.tap(x + 10, y + 10);
  expect((await org.agent.wait(id)).decision.verdict).toBe("approve");
  await expect(heading(page)).toHaveText("The next one");
  await button(page, "Back to the list").tap();
  await expect(rows(page)).toHaveText([/The next one/]);
  expect((await org.agent.get(next.id)).status).toBe("pending");
});

test("the browser reads a manifest that it can install from", async ({ page, org }) => {
  await page.goto(`${org.home}/inbox`);
  const session = await page.context().newCDPSession(page);
  const { errors, data, url } = await session.send("Page.getAppManifest");
  const { display, icons } = JSON.parse(data);
  expect([errors, display]).toEqual([[], "standalone"]);
  for (const { src, sizes } of icons) {
    const png = await (await page.request.get(new URL(src, url).href)).body();
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
  expect(icons.map(({ sizes }) => sizes)).toEqual(expect.arrayContaining(["192x192", "512x512"]));
});
