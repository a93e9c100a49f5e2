import { expect, test } from "vitest";
import { isReachable } from "@/lib/deliveries/outbound/addresses";
import { serveApi } from "../support/api";
import { teamWith } from "../support/channels";
import { expectInvalid } from "../support/client";
import { fakePagerDuty } from "../support/fakes/pagerduty";
import { fakeIncomingWebhook, fakeSlackApp } from "../support/fakes/slack";
import { fakeMailServer } from "../support/fakes/smtp";
import { fakeReceiver } from "../support/fakes/webhook";
import { BLOCKER } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

const ADVICE = expect.stringContaining("HOLDPOINT_ALLOW_HOSTS=127.0.0.1");

test("only public addresses are reachable, however they are written", () => {
  const reachable = (list) => list.split(" ").filter((address) => isReachable(address, []));
  expect(reachable("127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1")).toEqual([]);
  expect(reachable("100.64.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00::1")).toEqual([]);
  expect(reachable("::ffff:7f00:1 ::7f00:1 64:ff9b::a00:1 2002:7f00:1::")).toEqual([]);
  expect(reachable("93.184.216.34 172.32.0.1 2606:2800::1")).toHaveLength(3);
});

test("an allowed address or range opens that and no more", () => {
  const allowed = ["127.0.0.1", "10.1.0.0/16", "fd00::/8"];
  for (const address of ["127.0.0.1", "::ffff:127.0.0.1", "10.1.255.1", "fd00::7"])
    expect(isReachable(address, allowed), address).toBe(true);
  for (const address of ["127.0.0.2", "10.2.0.1", "::1"])
    expect(isReachable(address, allowed), address).toBe(false);
});

test.each([fakeReceiver, fakeIncomingWebhook, fakeSlackApp, fakePagerDuty, fakeMailServer])(
  "a private address warns on saving, and gets nothing (%#)",
  async (start) => {
    const { agent, fake, channel } = await teamWith(start());
    expect(channel.warnings).toEqual([ADVICE]);
    expect(await channel.sendTest()).toEqual({ sent: false, error: ADVICE });
    await agent.raise({ ...BLOCKER, urgency: "high" });
    expect(await channel.log()).toMatchObject([{ status: "failed", error: ADVICE }]);
    expect(fake.takeAll()).toEqual([]);
  },
);

test.each(["localhost", "2130706433", "[::ffff:127.0.0.1]"])("%s is refused too", async (host) => {
  const receiver = await fakeReceiver();
  const url = receiver.settings.url.replace("127.0.0.1", host);
  const { channel } = await teamWith(receiver, { url });
  expect((await channel.sendTest()).error).toContain("is a private address");
});

test("an address with a password in it, or of another scheme, is not saved", async () => {
  const { member } = await createTeam();
  const { settings } = await fakeReceiver();
  for (const start of ["http://ada:password@", "ftp://"]) {
    const url = settings.url.replace("http://", start);
    expectInvalid(await member.post("/channels", { ...settings, url }), "url");
  }
});
