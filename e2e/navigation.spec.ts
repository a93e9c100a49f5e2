import { expect } from "@playwright/test";
import { addMember } from "@/lib/access/commands";
import { question } from "./support/client";
import { button, navigation, rows, signInByForm, test } from "./support/fixtures";

test("with many agents and organizations, All agents and the last organization are in reach", async ({
  page,
  org,
}) => {
  await page.setViewportSize({ width: 1280, height: 660 });
  for (let number = 10; number < 32; number++) {
    await org.agentNamed(`agent-${number}`);
    await addMember({ org: `${org.slug}-${number}`, email: org.admin.email, role: "admin" });
  }
  await page.goto(`${org.home}/inbox`);
  await expect(navigation(page, "All agents")).toBeInViewport({ ratio: 1 });

  await button(page, org.slug).click();
  await expect(page.getByRole("menu")).toBeInViewport({ ratio: 1 });
  await page.getByRole("menu").hover();
  await page.mouse.wheel(0, 1000);
  await expect(page.getByRole("menuitem", { name: `${org.slug}-31` })).toBeInViewport();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("the list shows its checkboxes, and Back does not show the sign-in form", async ({
    page,
    org,
    installation,
  }) => {
    await org.agent.raise(question());
    await page.context().clearCookies();
    await page.goto(`${org.home}/inbox`);
    await signInByForm(page, org.admin.email);
    await expect(rows(page)).toHaveCount(1);
    const checkbox = page.getByRole("list", { name: "Escalations" }).getByRole("checkbox");
    await expect(checkbox.locator("..")).toHaveCSS("opacity", "1");

    await page.goBack();
    await expect(page).toHaveURL("about:blank");
    await page.goto(`${installation.url}/sign-in`);
    await expect(page).toHaveURL(`${org.home}/inbox`);
  });
});
