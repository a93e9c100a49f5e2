import type { Dice } from "@/demo/dice";
import type { StoredRequest } from "@/lib/escalations/schema/request";
import type { EscalationRow } from "@/lib/escalations/store/row";
import { signatureOf } from "@/lib/insights/grouping/signature";
import type { ModelSettings } from "@/lib/insights/meaning/model";
import { hotPool } from "@/lib/platform/db";
import { newId } from "@/lib/platform/ids";
import { parseStored } from "@/lib/platform/json/parse";
import { thresholdsOf } from "@/lib/settings/thresholds";

const DIMENSIONS = 384;

const INSERT = `
  WITH groups AS (INSERT INTO "Group" SELECT * FROM json_populate_recordset(NULL::"Group", $1))
  INSERT INTO "Wording" SELECT * FROM json_populate_recordset(NULL::"Wording", $2)`;

/** Random, since the model would take minutes over them, and a search costs the same whatever they hold. */
function meaningFrom(dice: Dice): string {
  const scale = Math.sqrt(12 / DIMENSIONS);
  const vectors = Float32Array.from({ length: 2 * DIMENSIONS }, () => (dice.next() - 0.5) * scale);
  return `\\x${Buffer.from(vectors.buffer).toString("hex")}`;
}

/** Gives rows the groups that their signatures would get, and stores the groups that are new. */
export function grouper(
  dice: Dice,
  models?: ModelSettings,
): (rows: EscalationRow[]) => Promise<void> {
  const groupIds = new Map<string, string>();
  return async (rows) => {
    const [groups, wordings]: [object[], object[]] = [[], []];
    for (const row of rows) {
      const wording = signatureOf(row, parseStored<StoredRequest>(row.request));
      const { organizationId, kind, title, restrictedTo } = row;
      const isNew = !groupIds.has(wording.signature);
      const id = groupIds.get(wording.signature) ?? newId(row.createdAt);
      groupIds.set(wording.signature, id);
      Object.assign(row, { signature: wording.signature, groupId: id });
      if (!isNew) continue;
      const compared = wording.family && {
        meaning: meaningFrom(dice),
        model: models?.name,
        checker: models?.entailment,
        threshold: thresholdsOf({ thresholds: {} }).similarity,
        revision: 1,
      };
      groups.push({ id, organizationId, kind, title });
      const placed = { organizationId, groupId: id, restrictedTo, exampleId: row.id };
      wordings.push({
        ...wording,
        ...placed,
        pinned: false,
        outdated: false,
        revision: 0,
        ...compared,
      });
    }
    await hotPool().query(INSERT, [JSON.stringify(groups), JSON.stringify(wordings)]);
  };
}
