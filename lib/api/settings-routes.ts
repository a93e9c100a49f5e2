import { updateAgent, updateOrganizationPolicy } from "../escalations/update-settings";
import { readAgentSettings } from "../settings/agent";
import { readOrganizationSettings } from "../settings/organization";
import {
  agentChangeSchema,
  agentSettingsSchema,
  organizationChangeSchema,
  organizationSettingsSchema,
} from "../settings/schema";
import { jsonReply } from "./replies";
import type { Route } from "./route";

export const SETTINGS_ROUTES: Route[] = [
  {
    name: "getAgent",
    method: "GET",
    path: "/agents/{name}",
    audience: "Members",
    summary: "Read an agent's settings",
    description: "Its capabilities, limits, targets and required evidence.",
    reply: agentSettingsSchema,
    handle: async ({ actor, id }) => jsonReply(await readAgentSettings(actor, id)),
  },
  {
    name: "updateAgent",
    method: "PATCH",
    path: "/agents/{name}",
    audience: "Members",
    summary: "Change an agent's settings",
    description: "Needs the manager role. Fields left out stay as they are.",
    body: agentChangeSchema,
    reply: agentSettingsSchema,
    handle: async ({ actor, id, body }) => jsonReply(await updateAgent(actor, id, body)),
  },
  {
    name: "getOrganization",
    method: "GET",
    path: "/organization",
    audience: "Members",
    summary: "Read the organization's settings",
    description: "Its always-reviewed tools, and the targets and thresholds of its flags.",
    reply: organizationSettingsSchema,
    handle: async ({ actor }) => jsonReply(readOrganizationSettings(actor)),
  },
  {
    name: "updateOrganization",
    method: "PATCH",
    path: "/organization",
    audience: "Members",
    summary: "Change the organization's settings",
    description: "Needs the manager role. Fields left out stay as they are.",
    body: organizationChangeSchema,
    reply: organizationSettingsSchema,
    handle: async ({ actor, body }) => jsonReply(await updateOrganizationPolicy(actor, body)),
  },
];
