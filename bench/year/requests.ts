import type { Dice } from "@/demo/dice";

const split = (words: string): string[] => words.split(/\s+/);

const VERBS = split(`refund replace cancel escalate archive merge reopen delay split expedite
  waive renew suspend verify relabel reroute discount audit publish withhold`);
const TRAITS =
  split(`damaged overdue duplicate disputed unsigned expired partial bulk foreign urgent
  seasonal returned unpaid lost fragile custom recalled trial legacy shared private prepaid late
  incomplete mislabelled`);
const THINGS = split(`order invoice parcel contract ticket subscription licence shipment booking
  claim account voucher report listing payout deposit quote backup release dataset receipt
  warranty transfer coupon reservation`);
const WHOSE = split("customer supplier reseller tenant");

const WORDINGS = VERBS.length * TRAITS.length * THINGS.length * WHOSE.length;
export const WORDS = [...VERBS, ...TRAITS, ...THINGS];
export const OPTIONS = ["Go ahead", "Leave it", "Ask them first"];
export const TOOLS = VERBS.flatMap((verb) => THINGS.slice(0, 3).map((thing) => `${verb}_${thing}`));
export const REGIONS = split("eu us apac latam mea");

/** From 0 up to the count, the nth about 1/n as often as the first. */
export function skewed(dice: Dice, count: number): number {
  return Math.floor((count + 1) ** dice.next()) - 1;
}

export function wording(number: number, id: string): string {
  let rest = number;
  const [verb, trait, thing, whose] = [VERBS, TRAITS, THINGS, WHOSE].map((words) => {
    const word = words[rest % words.length];
    rest = Math.floor(rest / words.length);
    return word;
  });
  return `Should I ${verb} the ${trait} ${thing} of ${whose} ${id}?`;
}

function prose(dice: Dice, words: number): string {
  return Array.from({ length: words }, () => dice.pick(WORDS)).join(" ");
}

function askFor(dice: Dice, serial: number): object {
  const roll = dice.next();
  const guess = { assumption: prose(dice, 6), confidence: dice.between(30, 99) / 100 };
  if (roll < 0.45) {
    const values = {
      order: `ORD-${serial}`,
      amount: dice.between(1, 400),
      reason: dice.pick(TRAITS),
    };
    return {
      action: { tool: TOOLS[skewed(dice, TOOLS.length)], arguments: values },
      suggestion: guess,
    };
  }
  if (roll < 0.85) {
    // Half are the common ones, and half are spread over every wording there is.
    const number = dice.chance(0.5) ? skewed(dice, WORDINGS) : dice.between(0, WORDINGS - 1);
    return {
      questions: [{ question: wording(number, String(serial)), options: OPTIONS }],
      gap: dice.pick(["information", "domain"]),
      suggestion: dice.chance(0.6) ? { ...guess, answers: [{ selected: OPTIONS[0] }] } : undefined,
    };
  }
  const thing = `${dice.pick(TRAITS)} ${dice.pick(THINGS)}`;
  if (roll < 0.94) return { title: `Cannot open the ${thing} ${serial}`, gap: "capability" };
  if (roll < 0.97)
    return { alert: { type: "budget", subject: dice.pick(THINGS), details: { serial } } };
  return { kind: "record", title: `Refused to touch the ${thing} ${serial}` };
}

/** About a kilobyte: 45% approvals, 40% questions, and the rest blockers, alerts and records. */
export function requestFor(dice: Dice, serial: number): object {
  const request = {
    ...askFor(dice, serial),
    key: `job-${serial}/step`,
    urgency: dice.pick(["low", "normal", "normal", "normal", "normal", "high"]),
    goal: prose(dice, 10),
    trigger: { source: "email", content: prose(dice, 50) },
    attempts: [{ tool: "look_up", arguments: { serial }, result: prose(dice, 20) }],
    labels: { region: dice.pick(REGIONS), tier: dice.pick(["free", "paid"]) },
    run: { id: `run-${(serial >> 2).toString(36)}` },
  };
  return JSON.parse(JSON.stringify(request));
}

/** People accept four suggestions in five, and nearly all about vouchers and audits. */
export function answerFor(dice: Dice, kind: string, title: string): object {
  const feedback = dice.chance(0.005) ? [dice.pick(["could_have_acted", "poor_context"])] : [];
  return {
    ...verdictFor(dice, kind, dice.chance(/voucher|audit/.test(title) ? 0.98 : 0.8)),
    feedback,
  };
}

function verdictFor(dice: Dice, kind: string, agrees: boolean): object {
  if (kind === "approval") return { verdict: agrees ? "approve" : "reject" };
  if (kind === "question")
    return { answers: [{ selected: [OPTIONS[agrees ? 0 : dice.between(1, 2)]] }] };
  return kind === "alert" ? { verdict: "resume" } : { note: prose(dice, 8) };
}
