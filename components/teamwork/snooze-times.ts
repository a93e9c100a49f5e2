const HOUR_MS = 3_600_000;
const MORNING = 9;
const MONDAY = 1;

function morningIn(days: number): Date {
  const date = new Date();
  date.setDate(date.getDate() + days);
  date.setHours(MORNING, 0, 0, 0);
  return date;
}

/** In the viewer's own time, and only those before the escalation would expire. */
export function snoozeTimes(expiresAt: string | null): [label: string, until: Date][] {
  const inHours = (hours: number): Date => new Date(Date.now() + hours * HOUR_MS);
  const toMonday = (MONDAY + 7 - new Date().getDay()) % 7;
  const times: [string, Date][] = [
    ["For 15 minutes", inHours(0.25)],
    ["For an hour", inHours(1)],
    ["For 4 hours", inHours(4)],
    ["Until tomorrow, 9:00", morningIn(1)],
  ];
  if (toMonday > 1) times.push(["Until Monday, 9:00", morningIn(toMonday)]);
  return times.filter(([, until]) => !expiresAt || until < new Date(expiresAt));
}
