import type { Ask, AskedCall } from "../escalations/ask";
import { dayOf, HOUR_MS, now, secondsFromNow } from "../platform/clock";
import { db, hotPool, type Statement } from "../platform/db";
import { canonicalJson } from "../platform/json/stringify";
import { isJsonNumber, isJsonObject, numberText } from "../platform/json/value";
import { keyedHash } from "../platform/keyring";
import { valueAt } from "./call-paths";
import type { RuleDefinition } from "./definition";
import { isExplanation } from "./propose-bounds";

// What the table holds without rounding. A negative amount would win back allowance.
const COUNTABLE = /^\d{1,20}(\.\d{1,20})?(e[-+]?0?\d)?$/i;
const KEPT_SECONDS = 2 * 24 * 3600;

export type DailyLimitName = "perDay" | "sumPerDay" | "repeatable";

/** What one decision takes from one of a rule's daily allowances. */
export interface AllowanceCharge {
  ruleId: string;
  limit: DailyLimitName;
  /** Tells this allowance from the rule's others. Each distinct call has its own. */
  counter: string;
  /** A JSON number's text, or null for what cannot be counted and so never fits. */
  amount: string | null;
  allowance: number;
}

export type ReachedLimit = Pick<AllowanceCharge, "ruleId" | "limit">;

/** A model rewords its reason when it tries again, and that is still the same call. */
function withoutProse(call: AskedCall): AskedCall {
  if (!isJsonObject(call.arguments)) return call;
  const kept = Object.entries(call.arguments).filter(([name]) => !isExplanation(`/${name}`));
  return kept.length > 0 ? { ...call, arguments: Object.fromEntries(kept) } : call;
}

export function listCharges(
  rule: RuleDefinition & { id: string },
  { action }: Ask,
): AllowanceCharge[] {
  const { id: ruleId, answer, repeatable, perDay, sumPerDay } = rule;
  const charges: AllowanceCharge[] = [];
  if (action && answer?.verdict === "approve" && !repeatable) {
    const counter = keyedHash(canonicalJson(["rule use", withoutProse(action)]));
    charges.push({ ruleId, limit: "repeatable", counter, amount: "1", allowance: 1 });
  }
  if (perDay) {
    charges.push({ ruleId, limit: "perDay", counter: "count", amount: "1", allowance: perDay });
  }
  if (action && sumPerDay) {
    const value = valueAt(action, sumPerDay.path);
    const text = isJsonNumber(value) ? numberText(value) : "";
    const amount = COUNTABLE.test(text) ? text : null;
    charges.push({
      ruleId,
      limit: "sumPerDay",
      counter: "sum",
      amount,
      allowance: sumPerDay.value,
    });
  }
  return charges;
}

const CHARGES = `json_to_recordset($1)
  AS c("ruleId" uuid, "limit" text, counter text, amount numeric, allowance numeric)`;

const FIND_REACHED = `
  SELECT c."ruleId", c."limit" FROM ${CHARGES}
  WHERE c.amount IS NULL OR c.allowance < c.amount + coalesce((
    SELECT used FROM "RuleUse" u
    WHERE u."ruleId" = c."ruleId" AND u.test = $2 AND u.day = $3 AND u.counter = c.counter), 0)
  LIMIT 1`;

// In one order, so that two never deadlock. The table's check refuses what is past the allowance.
const CHARGE = `
  INSERT INTO "RuleUse" AS u ("ruleId", test, day, counter, used, allowance)
  SELECT "ruleId", $2, $3, counter, amount, allowance FROM ${CHARGES} ORDER BY "ruleId", counter
  ON CONFLICT ("ruleId", test, day, counter) DO UPDATE SET used = u.used + excluded.used`;

/**
 * The limit that these charges would pass, or else the statement that makes them. Test keys have
 * allowances of their own.
 */
export async function prepareCharges(
  charges: AllowanceCharge[],
  test: boolean,
): Promise<{ reached: ReachedLimit } | { statement: Statement }> {
  const values = [JSON.stringify(charges), test, dayOf(now())];
  const { rows } = await hotPool().query<ReachedLimit>({
    name: "find reached limit",
    text: FIND_REACHED,
    values,
  });
  const [reached] = rows;
  return reached ? { reached } : { statement: { text: CHARGE, values } };
}

/** Whether a write failed because another replica had just used the last of an allowance. */
export function isAllowanceSpent(error: unknown): boolean {
  return (error as { constraint?: string } | null)?.constraint === "RuleUse_within_allowance";
}

/** For a replay: counts in memory, and says whether each decision's charges fit. */
export function trackAllowances(): (at: Date, charges: AllowanceCharge[]) => boolean {
  const used = new Map<string, number>();
  return (at, charges) => {
    const after = charges.map(({ counter, amount, allowance }) => {
      const key = `${dayOf(at)} ${counter}`;
      const total = Number(((used.get(key) ?? 0) + Number(amount)).toPrecision(15));
      return { key, total, fits: amount !== null && total <= allowance };
    });
    if (!after.every(({ fits }) => fits)) return false;
    for (const { key, total } of after) used.set(key, total);
    return true;
  };
}

/** Returns how long until it should look again. */
export async function forgetOldRuleUses(): Promise<number> {
  await db().ruleUse.deleteMany({ where: { day: { lt: dayOf(secondsFromNow(-KEPT_SECONDS)) } } });
  return HOUR_MS;
}
