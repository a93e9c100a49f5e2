import { z } from "zod";
import { editChannel } from "../deliveries/edit-channel";
import { listDeliveries, resendDelivery } from "../deliveries/log";
import { listChannels, removeChannel, testChannel } from "../deliveries/manage";
import {
  channelChangeSchema,
  channelSchema,
  deliveriesQuery,
  deliverySchema,
  newChannelSchema,
  testResultSchema,
} from "../deliveries/schema";
import { createChannel } from "../routing/create-channel";
import { jsonReply } from "./replies";
import type { Route } from "./route";

export const CHANNEL_ROUTES: Route[] = [
  {
    name: "createChannel",
    method: "POST",
    path: "/channels",
    audience: "Members",
    summary: "Add a channel",
    description:
      "Needs the admin role. With no routing rule, it hears of every escalation; PagerDuty only of high urgency and alerts.",
    body: newChannelSchema,
    reply: channelSchema,
    statuses: { 201: "Added. A webhook's secret is shown only here." },
    handle: async ({ actor, body }) => jsonReply(await createChannel(actor, body), 201),
  },
  {
    name: "listChannels",
    method: "GET",
    path: "/channels",
    audience: "Members",
    summary: "List channels",
    description: "Needs the admin role. All of them in one page, without their secrets.",
    reply: z.object({ items: z.array(channelSchema), next: z.null() }),
    handle: async ({ actor }) => jsonReply({ items: await listChannels(actor), next: null }),
  },
  {
    name: "updateChannel",
    method: "PATCH",
    path: "/channels/{id}",
    audience: "Members",
    summary: "Change a channel",
    description:
      "Needs the admin role. What is left out stays as it is. A secret must be given again if it would go to another address.",
    body: channelChangeSchema,
    reply: channelSchema,
    handle: async ({ actor, id, body }) => jsonReply(await editChannel(actor, id, body)),
  },
  {
    name: "testChannel",
    method: "POST",
    path: "/channels/{id}/test",
    audience: "Members",
    summary: "Send a test",
    description: "Needs the admin role. A test that arrives enables a disabled channel.",
    reply: testResultSchema,
    handle: async ({ actor, id }) => jsonReply(await testChannel(actor, id)),
  },
  {
    name: "removeChannel",
    method: "POST",
    path: "/channels/{id}/remove",
    audience: "Members",
    summary: "Remove a channel",
    description: "Needs the admin role. What is still queued for it is skipped.",
    reply: channelSchema,
    handle: async ({ actor, id }) => jsonReply(await removeChannel(actor, id)),
  },
  {
    name: "listDeliveries",
    method: "GET",
    path: "/deliveries",
    audience: "Members",
    summary: "List deliveries",
    description: "Needs the manager role. Newest first.",
    query: deliveriesQuery,
    reply: z.object({ items: z.array(deliverySchema), next: z.string().nullable() }),
    handle: async ({ actor, query }) => jsonReply(await listDeliveries(actor, query)),
  },
  {
    name: "resendDelivery",
    method: "POST",
    path: "/deliveries/{id}/resend",
    audience: "Members",
    summary: "Send a delivery again",
    description: "Needs the admin role.",
    reply: deliverySchema,
    handle: async ({ actor, id }) => jsonReply(await resendDelivery(actor, id)),
  },
];
