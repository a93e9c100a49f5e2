import { Temporal } from "temporal-polyfill";
import { DAY_MS, HOUR_MS } from "../../platform/clock";
import type { Period } from "./period";
import type { Metrics } from "./schema";

type Step = Metrics["step"];
type Moment = Temporal.ZonedDateTime;

/** The finest step that keeps a chart readable, and the most days each is used for. */
const STEPS: [Step, number][] = [
  ["hour", 3],
  ["day", 120],
  ["week", 2 * 366],
  ["month", 10 * 366],
];

/** By the calendar, since a day has 23 or 25 hours when the clocks change, and may not start at 0:00. */
function nextBoundary(moment: Moment, step: Step): Moment {
  if (step === "hour") {
    const { minute, second, millisecond } = moment;
    return moment.add({ milliseconds: HOUR_MS - (minute * 60 + second) * 1000 - millisecond });
  }
  const date = moment.toPlainDate();
  const next = {
    day: () => date.add({ days: 1 }),
    week: () => date.add({ days: 8 - date.dayOfWeek }),
    month: () => date.with({ day: 1 }).add({ months: 1 }),
    year: () => date.with({ month: 1, day: 1 }).add({ years: 1 }),
  }[step]();
  return next.toZonedDateTime(moment.timeZoneId);
}

/** Cuts a period where the viewer's hours, days, weeks or months begin. */
export function stepsOf(period: Period, timeZone: string): { step: Step; periods: Period[] } {
  const days = (period.to.getTime() - period.from.getTime()) / DAY_MS;
  const step = STEPS.find(([, most]) => days <= most)?.[0] ?? "year";
  const periods: Period[] = [];
  for (let from = period.from; from < period.to; ) {
    const moment = Temporal.Instant.fromEpochMilliseconds(from.getTime()).toZonedDateTimeISO(
      timeZone,
    );
    // Where clocks go back across midnight, the next day can already have begun once.
    const boundary = nextBoundary(moment, step).epochMilliseconds;
    const end = boundary > from.getTime() ? boundary : from.getTime() + HOUR_MS;
    const to = new Date(Math.min(end, period.to.getTime()));
    periods.push({ ...period, from, to });
    from = to;
  }
  return { step, periods };
}
