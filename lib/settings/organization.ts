import { type Actor, type MemberActor, requireRole } from "../access/actor";
import { organizationNameSchema } from "../access/organizations";
import type { Organization } from "../generated/prisma/client";
import { publish } from "../platform/events/publish";
import { parseChange, type Seen } from "../platform/input/rebase";
import { mergePatch } from "./merge-patch";
import { type FollowUp, saveOrganizationSettings } from "./save";
import {
  maskingPolicySchema,
  type OrganizationSettings,
  organizationChangeSchema,
  retentionSchema,
} from "./schema";
import { targetsOf, thresholdsOf } from "./thresholds";

function describeOrganization(organization: Organization): OrganizationSettings {
  const { name, alwaysReview, twoPerson } = organization;
  const thresholds = { ...thresholdsOf(organization) };
  return { name, alwaysReview, twoPerson, targets: targetsOf(organization), thresholds };
}

export function readOrganizationSettings(actor: Actor): OrganizationSettings {
  requireRole(actor, "viewer");
  return describeOrganization(actor.organization);
}

/**
 * The settings that managers change, in the console or through the API. Call it through
 * `updateOrganizationPolicy`, which makes pending escalations follow the change.
 */
export async function changeOrganizationPolicy(
  actor: Actor,
  input: unknown,
  { seen, followUp }: { seen?: Seen; followUp: FollowUp<Organization> },
): Promise<OrganizationSettings> {
  requireRole(actor, "manager");
  const saved = await saveOrganizationSettings(actor, "organization_changed", {
    prepare(stored) {
      const change = parseChange(organizationChangeSchema, input, {
        seen,
        stored: describeOrganization(stored),
      });
      const columns = {
        ...change,
        alwaysReview: change.alwaysReview && [...new Set(change.alwaysReview)],
        twoPerson: change.twoPerson && [...new Set(change.twoPerson)],
        targets: mergePatch(stored.targets, change.targets),
        thresholds: mergePatch(stored.thresholds, change.thresholds),
      };
      return { columns, detail: change };
    },
    describe: describeOrganization,
    followUp,
  });
  publish("recount");
  return describeOrganization(saved);
}

/** For settings that only admins change, and whose fields are stored as columns of the same names. */
async function changeAsAdmin(
  actor: MemberActor,
  schema: typeof organizationNameSchema | typeof maskingPolicySchema,
  input: unknown,
  seen?: Seen,
): Promise<void> {
  requireRole(actor, "admin");
  const fields = Object.keys(schema.shape) as (keyof Organization)[];
  await saveOrganizationSettings(actor, "organization_changed", {
    prepare(stored) {
      const columns = parseChange(schema, input, { seen, stored });
      return { columns, detail: columns };
    },
    describe: (organization) =>
      Object.fromEntries(fields.map((name) => [name, organization[name]])),
  });
}

export function renameOrganization(actor: MemberActor, input: unknown, seen?: Seen): Promise<void> {
  return changeAsAdmin(actor, organizationNameSchema, input, seen);
}

/** Fields left out stay as they are. */
export function setMaskingPolicy(actor: MemberActor, input: unknown, seen?: Seen): Promise<void> {
  return changeAsAdmin(actor, maskingPolicySchema, input, seen);
}

export async function setRetention(actor: MemberActor, input: unknown, seen?: Seen): Promise<void> {
  requireRole(actor, "admin");
  await saveOrganizationSettings(actor, "retention_set", {
    prepare({ retentionDays }) {
      const { days } = parseChange(retentionSchema, input, {
        seen,
        stored: { days: retentionDays },
      });
      const columns = { retentionDays: days };
      return { columns, detail: columns };
    },
    describe: ({ retentionDays }) => ({ retentionDays }),
  });
  publish("retention");
}
