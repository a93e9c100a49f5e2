const EVERY_MS = 2000;

export type ReportProgress = (line: string) => void;

/** Says every so often how the work stands, until it ends. */
export async function withProgress<Result>(
  report: ReportProgress,
  describe: () => string,
  work: () => Promise<Result>,
): Promise<Result> {
  const timer = setInterval(() => report(describe()), EVERY_MS);
  return work().finally(() => clearInterval(timer));
}

export function rowsOf(table: string, count: number): string {
  return `${table}: ${count.toLocaleString("en")} ${count === 1 ? "row" : "rows"}`;
}
