import { MINUTE_MS } from "./histories";

// The numbers by their definitions, in plain loops over the facts of a history.

const iso = (time) => new Date(time).toISOString();
const share = (part, whole) => (whole === 0 ? null : part / whole);
const howMany = (facts, test) => facts.filter(test).length;

function setsOf(facts, from, to) {
  const closed = facts.filter(({ closedAt }) => closedAt >= from && closedAt < to);
  return {
    raised: facts.filter(({ raisedAt }) => raisedAt >= from && raisedAt < to),
    pending: facts.filter(({ raisedAt, closedAt }) => raisedAt < to && closedAt >= to),
    closed,
    human: closed.filter(({ isHuman }) => isHuman),
    ruled: closed.filter(({ isRuled }) => isRuled),
    expired: closed.filter(({ status }) => status === "expired"),
    suggested: closed.filter(({ way }) => way !== undefined),
  };
}

function rateOf(suggested) {
  const overridden = howMany(suggested, ({ way }) => way);
  return { overridden, of: suggested.length, rate: share(overridden, suggested.length) };
}

function percentile(values, fraction) {
  const sorted = values.toSorted((left, right) => left - right);
  return sorted[Math.ceil(fraction * sorted.length) - 1] ?? null;
}

export function totalsIn(facts, from, to) {
  const { raised, pending, closed, human, ruled, expired, suggested } = setsOf(facts, from, to);
  const waits = human.map(({ raisedAt, closedAt }) => (closedAt - raisedAt) / 1000);
  const looks = human.flatMap(({ reviewMs }) => (reviewMs === undefined ? [] : reviewMs / 1000));
  const ages = pending.map(({ raisedAt }) => (to - raisedAt) / 1000);
  const met = howMany(human, ({ closedAt, dueAt }) => closedAt <= dueAt);
  const saved = (values) => (values.length > 0 ? percentile(values, 0.5) * ruled.length : null);
  return {
    from: iso(from),
    to: iso(to),
    raised: raised.length,
    closed: closed.length,
    pending: pending.length,
    longPending: howMany(pending, ({ dueAt }) => dueAt < to),
    oldestPending: percentile(ages, 1),
    humanDecisions: human.length,
    bulkDecisions: howMany(human, ({ bulk }) => bulk),
    ruleDecisions: ruled.length,
    expired: expired.length,
    notPickedUp: howMany(closed, ({ status, pickedUp }) => status === "decided" && !pickedUp),
    override: rateOf(suggested),
    timeToAnswer: { p50: percentile(waits, 0.5), p90: percentile(waits, 0.9) },
    withinTarget: { met, of: human.length, rate: share(met, human.length) },
    saved: { waiting: saved(waits), review: saved(looks) },
  };
}

/** Watches a wall clock, and cuts wherever it shows a new hour, day, week or month. */
function cutsIn(from, to, step, timeZone) {
  const clock = new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "short" });
  const cuts = [from];
  const quarter = 15 * MINUTE_MS;
  let before = clock.format(from);
  for (let time = from - (from % quarter) + quarter; time < to; time += quarter) {
    const shown = clock.format(time);
    const isNewDay = shown.slice(0, 10) > before.slice(0, 10);
    const starts = {
      hour: shown.endsWith(":00") || Date.parse(`${shown}Z`) - Date.parse(`${before}Z`) !== quarter,
      day: isNewDay,
      week: isNewDay && new Date(shown.slice(0, 10)).getUTCDay() === 1,
      month: shown.slice(0, 7) > before.slice(0, 7),
    };
    if (starts[step]) cuts.push(time);
    before = shown;
  }
  return cuts;
}

export function seriesIn(facts, from, to, step, timeZone) {
  return cutsIn(from, to, step, timeZone).map((start, place, cuts) => {
    const end = cuts[place + 1] ?? to;
    const { raised, closed, pending, ruleDecisions, override } = totalsIn(facts, start, end);
    return { from: iso(start), to: iso(end), raised, closed, pending, ruleDecisions, ...override };
  });
}

/** `labelsOf` gives each fact no label, one, or a list. */
function tableOf(facts, labelsOf, describe = (some) => some.length) {
  const rows = {};
  for (const one of facts) {
    for (const label of [labelsOf(one) || []].flat()) rows[label] = [...(rows[label] ?? []), one];
  }
  return Object.fromEntries(Object.entries(rows).map(([label, some]) => [label, describe(some)]));
}

const WAYS = {
  rejection: "Rejection",
  edit: "Edit",
  other_option: "Another option",
  own_words: "Own words",
  assumption: "Wrong assumption only",
};

function describeRate(some) {
  const stated = some.flatMap(({ confidence }) => confidence ?? []);
  const ways = Object.keys(WAYS).map((name) => [name, howMany(some, ({ way }) => way === name)]);
  const mean = share(
    stated.reduce((sum, value) => sum + value, 0),
    stated.length,
  );
  return { ...rateOf(some), ways: Object.fromEntries(ways), meanConfidence: mean?.toFixed(6) };
}

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const agent = (one) => one.agent;
const gap = (one) => capital(one.gap ?? "not given");

function age(minutes) {
  if (minutes <= 15) return "Under 15 min";
  if (minutes <= 60) return "15 min to 1 h";
  if (minutes <= 240) return "1 to 4 h";
  if (minutes <= 1440) return "4 to 24 h";
  return minutes <= 7 * 1440 ? "1 to 7 d" : "Over 7 d";
}

function reviewTime({ reviewMs }) {
  if (reviewMs === undefined) return "Unknown";
  if (reviewMs < 3000) return "Under 3 s";
  if (reviewMs < 10_000) return "3 to 10 s";
  if (reviewMs < 30_000) return "10 to 30 s";
  return reviewMs < 120_000 ? "30 s to 2 min" : "Over 2 min";
}

function statedConfidence({ confidence }) {
  if (confidence === undefined) return "Not stated";
  if (confidence < 0.5) return "Under 50%";
  if (confidence < 0.7) return "50 to 69%";
  if (confidence < 0.8) return "70 to 79%";
  return confidence < 0.9 ? "80 to 89%" : "90% or more";
}

function repeatsIn(raised) {
  const asked = raised.filter(({ isRuled, kind }) => !isRuled && kind !== "record");
  const sizes = Object.values(tableOf(asked, ({ kind, tool, subject }) => tool ?? kind + subject));
  return sizes.filter((size) => size > 1).sort((left, right) => right - left);
}

export function breakdownsIn(facts, from, to) {
  const { raised, pending, ruled, expired, suggested } = setsOf(facts, from, to);
  const rates = (labelsOf) => tableOf(suggested, labelsOf, describeRate);
  const oldest = pending.toSorted((left, right) => left.raisedAt - right.raisedAt).slice(0, 10);
  return {
    backlog: {
      byAge: tableOf(pending, ({ raisedAt }) => age((to - raisedAt) / MINUTE_MS)),
      byUrgency: tableOf(pending, ({ urgency }) => capital(urgency)),
      byAgent: tableOf(pending, agent),
      byAssignee: tableOf(pending, () => "Unassigned"),
      byTeam: {},
      oldest: oldest.map(({ id, raisedAt }) => ({ id, age: (to - raisedAt) / 1000 })),
    },
    overrides: {
      byWay: tableOf(suggested, ({ way }) => WAYS[way]),
      byAgent: rates(agent),
      byTool: rates(({ tool }) => tool),
      byGap: rates(gap),
      byLabel: rates(({ labels }) => Object.entries(labels).map((pair) => pair.join("="))),
      byReviewer: rates(({ reviewer }) => reviewer),
      byReviewTime: rates(reviewTime),
      byConfidence: rates(statedConfidence),
    },
    volume: {
      byKind: tableOf(raised, ({ kind }) => capital(kind)),
      byGap: tableOf(raised, gap),
      byAgent: tableOf(raised, agent),
      topRepeats: repeatsIn(raised),
      expiredByAgent: tableOf(expired, agent),
      byStandingAnswer: tableOf(ruled, () => "Approve ruled with any arguments"),
      resolvedBySpecialist: {},
      bouncedBySpecialist: {},
    },
  };
}
