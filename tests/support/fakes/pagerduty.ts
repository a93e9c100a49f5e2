import { expect } from "vitest";
import { z } from "zod";
import { fakeService } from "./service";

const ROUTING_KEY = "r0uting0key0for0tests0only012345";

const common = { routing_key: z.literal(ROUTING_KEY), dedup_key: z.string().min(1).max(255) };
const eventSchema = z.discriminatedUnion("event_action", [
  z.strictObject({ ...common, event_action: z.literal("resolve") }),
  z.strictObject({
    ...common,
    event_action: z.literal("trigger"),
    payload: z.strictObject({
      summary: z.string().min(1).max(1024),
      source: z.string().min(1),
      severity: z.enum(["critical", "error", "warning", "info"]),
      timestamp: z.iso.datetime().optional(),
      class: z.string().optional(),
    }),
    links: z.array(z.strictObject({ href: z.url(), text: z.string().optional() })).optional(),
  }),
]);

export async function fakePagerDuty() {
  const open = new Set();
  const resolved = new Set();
  const service = await fakeService({
    read({ path, body }) {
      expect(path).toBe("/v2/enqueue");
      expect(Buffer.byteLength(body)).toBeLessThanOrEqual(512 * 1024);
      const event = eventSchema.parse(JSON.parse(body));
      if (event.event_action === "trigger" && resolved.has(event.dedup_key))
        throw new Error("A trigger after its resolve pages again.");
      return event;
    },
    reply(event, keep) {
      const { dedup_key, event_action } = event;
      (event_action === "trigger" ? open : resolved).add(dedup_key);
      if (event_action === "resolve") open.delete(dedup_key);
      keep(event);
      return { status: 202, body: { status: "success", message: "Event processed", dedup_key } };
    },
  });
  const url = `${service.origin}/v2/enqueue`;
  return { ...service, open, settings: { type: "pagerduty", routingKey: ROUTING_KEY, url } };
}
