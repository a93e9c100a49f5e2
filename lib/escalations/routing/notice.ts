import type { Notice } from "../../deliveries/notice";
import { presentMasked, unsealedRequest } from "../present";
import { findRelated } from "../related";
import { readRow } from "../store/read";
import { organizationWithId } from "./ladder";

/** An escalation as it now stands, for a message about it. */
export async function readNotice(id: string, withWarnings: boolean): Promise<Notice> {
  const row = await readRow(id);
  if (!row) throw new Error("A delivery has no escalation.");
  const { trigger, attempts, ...escalation } = presentMasked(
    await organizationWithId(row.organizationId),
    row,
  );
  const hasWarnings =
    withWarnings &&
    row.status === "pending" &&
    (!!escalation.twoPerson || (await findRelated(row)).length > 0);
  return { ...escalation, ownKey: unsealedRequest(row).key, hasWarnings };
}
