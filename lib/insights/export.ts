import type { MemberActor } from "../access/actor";
import { now } from "../clock";
import { config } from "../config";
import { CSV_START, toCsv } from "../csv";
import { invalid } from "../errors";
import { flagsOf } from "../escalations/flags";
import { everyRow } from "../escalations/list";
import type { Row } from "../escalations/store/row";
import { readMetrics } from "./metrics/metrics";
import { type Metrics, SECTIONS } from "./metrics/schema";

type Line = Record<string, unknown>;

/** `{override: {of}}` becomes the column `override.of`. */
function flatten({ items, ...line }: Line, prefix = ""): Line {
  const cells = Object.entries(line).flatMap(([name, value]) =>
    typeof value === "object" && value !== null
      ? Object.entries(flatten(value as Line, `${prefix}${name}.`))
      : [[prefix + name, value]],
  );
  return Object.fromEntries(cells);
}

function tablesOf({
  previous,
  step,
  series,
  backlog,
  overrides,
  volume,
  ...totals
}: Metrics): Map<string, Line[]> {
  const sections = { backlog, overrides, volume };
  const tables = SECTIONS.flatMap((section) =>
    Object.entries(sections[section] ?? {}).map(([name, lines]): [string, Line[]] => [
      `${section}.${name}`,
      lines,
    ]),
  );
  const periods = [
    { period: "this", ...totals },
    { period: "previous", ...previous },
  ];
  return new Map([["totals", periods], ["series", series], ...tables]);
}

/** One table of the metrics: `totals`, `series`, or a breakdown such as `overrides.byTool`. */
export async function metricsCsv(
  actor: MemberActor,
  { table = "totals", ...query }: Record<string, string>,
): Promise<string> {
  const tables = tablesOf(await readMetrics(actor, query));
  const lines = tables.get(table);
  if (!lines) throw invalid("table", `Expected one of ${[...tables.keys()].join(", ")}.`);
  return (
    CSV_START +
    toCsv(
      lines.map((line) => flatten(line)),
      true,
    )
  );
}

function lineOf(row: Row, { organization }: MemberActor): Line {
  return {
    id: row.id,
    title: row.title,
    agent: row.agentName,
    kind: row.kind,
    urgency: row.urgency,
    gap: row.gap,
    tool: row.tool,
    labels: row.labels.join("; "),
    flags: flagsOf(row, now())
      .map(({ name }) => name)
      .join(" "),
    group: row.groupId,
    status: row.status,
    raisedAt: row.createdAt,
    closedAt: row.closedAt,
    verdict: row.verdict,
    decidedBy: row.decidedByName,
    decidedByType: row.decidedByType,
    overridden: row.overridden,
    overrideWay: row.overrideWay,
    confidence: row.confidence,
    reviewSeconds: row.reviewMs === null ? null : row.reviewMs / 1000,
    test: row.test,
    url: `${config().url}/${encodeURIComponent(organization.slug)}/escalations/${row.id}`,
    bulk: row.bulk ?? false,
  };
}

/** Whatever a list shows, a page at a time. The filter is checked before the first byte. */
export function escalationsCsv(actor: MemberActor, query: unknown): AsyncGenerator<string> {
  const pages = everyRow(actor, query);
  return (async function* write(): AsyncGenerator<string> {
    yield CSV_START;
    let isFirst = true;
    for await (const rows of pages) {
      yield toCsv(
        rows.map((row) => lineOf(row, actor)),
        isFirst,
      );
      isFirst = false;
    }
  })();
}
