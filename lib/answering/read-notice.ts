import type { EscalationNotice } from "../deliveries/notice";
import { askOf } from "../escalations/ask";
import { presentMasked, unsealedRequest } from "../escalations/present";
import { findRelated } from "../escalations/related";
import { readRow } from "../escalations/store/read";
import { organizationWithId } from "../routing/ladder";
import { listCautions } from "./cautions";

/** An escalation as it now stands, for a message about it. */
export async function readNotice(id: string, withWarnings: boolean): Promise<EscalationNotice> {
  const row = await readRow(id);
  if (!row) throw new Error("A delivery has no escalation.");
  const organization = await organizationWithId(row.organizationId);
  const { trigger, attempts, ...escalation } = presentMasked(organization, row);
  // A message has no room for these, so its reader must answer in the console.
  const hasWarnings =
    withWarnings &&
    row.status === "pending" &&
    (!!escalation.twoPerson ||
      !!askOf(escalation).unknownFields ||
      (await listCautions(row, organization)).length > 0 ||
      (await findRelated(row)).length > 0);
  return { ...escalation, ownKey: unsealedRequest(row).key, hasWarnings };
}
