import { expect, onTestFinished } from "vitest";
import { readNotice } from "@/lib/answering/read-notice";
import { drainChannel } from "@/lib/deliveries/drain";
import { finishBackgroundWork } from "@/lib/platform/background";
import { db } from "@/lib/platform/db";
import { skipBarredDeliveries } from "@/lib/routing/barred-deliveries";
import { passTime } from "./api";
import { PATIENTLY } from "./fakes/inbox";
import { createTeam } from "./team";

/** Adds a channel that leads to the fake, for the length of the test. */
export async function connect(admin, fake, settings = {}) {
  const { status, text, body } = await admin.post("/channels", { ...fake.settings, ...settings });
  expect(status, text).toBe(201);
  const { id } = body;
  fake.trust?.(body.secret);
  // Or a retry could reach whichever fake has the port next.
  onTestFinished(async () => {
    await admin.post(`/channels/${id}/remove`);
    await finishBackgroundWork();
  });

  const count = (where) => db().delivery.count({ where: { channelId: id, ...where } });

  /** Sends what is due, and resolves once every attempt is recorded. */
  async function settled() {
    await drainChannel(id, { readNotice, skipBarred: skipBarredDeliveries });
    await expect.poll(() => count({ leasedUntil: { not: null } }), PATIENTLY).toBe(0);
    await finishBackgroundWork();
  }

  return {
    ...body,
    settled,
    async after(seconds: number) {
      await settled();
      passTime(seconds);
      await settled();
    },
    sendTest: async () => (await admin.post(`/channels/${id}/test`)).body,
    state: async () => (await admin.get("/channels")).body.items.find((one) => one.id === id),
    /** Oldest first. */
    async log() {
      await settled();
      const { items } = (await admin.get("/deliveries?limit=200")).body;
      return items.filter(({ channel }) => channel.id === id).reverse();
    },
  };
}

/** An organization with one channel. */
export async function teamWith(startingFake, settings = {}) {
  const [fake, team] = await Promise.all([startingFake, createTeam()]);
  return { ...team, fake, channel: await connect(team.member, fake, settings) };
}
