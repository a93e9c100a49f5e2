import { z } from "zod";
import type { MemberActor } from "../access/actor";
import { DECISION_COLUMNS, describeDecision } from "../escalations/describe-decision";
import { flagsOf } from "../escalations/flags";
import { streamRows } from "../escalations/list";
import type { EscalationRow } from "../escalations/store/row";
import { now } from "../platform/clock";
import { config } from "../platform/config";
import { writeCsv } from "../platform/csv";
import { invalid } from "../platform/errors";
import { mapWithPauses } from "../platform/pauses";
import { readMetrics } from "./metrics/metrics";
import { type Metrics, metricsSchema, SECTIONS } from "./metrics/schema";

interface Table {
  columns: string[];
  lines: object[];
}

/** From the schema, since an empty table has no line to take them from. */
function listColumns(schema: z.core.$ZodType, path: string[] = []): string[] {
  if (schema instanceof z.ZodArray) return listColumns(schema.element, path);
  if (schema instanceof z.ZodRecord) {
    // Only `items` has open keys, and it is a link, not a figure.
    const keys = schema.keyType instanceof z.ZodEnum ? schema.keyType.options : [];
    return keys.map((key) => [...path, key].join("."));
  }
  if (!(schema instanceof z.ZodObject)) return [path.join(".")];
  return Object.entries(schema.shape).flatMap(([name, part]) => listColumns(part, [...path, name]));
}

function tablesOf(metrics: Metrics): Map<string, Table> {
  const { shape } = metricsSchema;
  const breakdowns = SECTIONS.flatMap((section) => {
    const schemas: z.ZodRawShape = shape[section].unwrap().shape;
    return Object.entries(metrics[section] ?? {}).map(([name, lines]): [string, Table] => [
      `${section}.${name}`,
      { columns: listColumns(schemas[name] as z.ZodType), lines },
    ]);
  });
  const periods = [
    { period: "this", ...metrics },
    { period: "previous", ...metrics.previous },
  ];
  return new Map([
    ["totals", { columns: ["period", ...listColumns(shape.previous)], lines: periods }],
    ["series", { columns: listColumns(shape.series), lines: metrics.series }],
    ...breakdowns,
  ]);
}

/** Instants are written as such, and not as text that only looks like one. */
function withInstants(line: { from?: string; to?: string }): object {
  return line.from && line.to
    ? { ...line, from: new Date(line.from), to: new Date(line.to) }
    : line;
}

/** One table of the metrics: `totals`, `series`, or a breakdown such as `overrides.byTool`. */
export async function metricsCsv(
  actor: MemberActor,
  { table = "totals", ...query }: Record<string, string>,
): Promise<string> {
  const tables = tablesOf(await readMetrics(actor, query));
  const found = tables.get(table);
  if (!found) throw invalid("table", `Expected one of ${[...tables.keys()].join(", ")}.`);
  let csv = "";
  for await (const part of writeCsv(found.columns, [found.lines.map(withInstants)])) csv += part;
  return csv;
}

const ESCALATION_CELLS: Record<string, (row: EscalationRow, actor: MemberActor) => unknown> = {
  id: (row) => row.id,
  title: (row) => row.title,
  agent: (row) => row.agentName,
  kind: (row) => row.kind,
  urgency: (row) => row.urgency,
  gap: (row) => row.gap,
  tool: (row) => row.tool,
  labels: (row) => row.labels.join("; "),
  flags: (row) =>
    flagsOf(row, now())
      .map(({ name }) => name)
      .join(" "),
  group: (row) => row.groupId,
  status: (row) => row.status,
  raisedAt: (row) => row.createdAt,
  closedAt: (row) => row.closedAt,
  verdict: (row) => row.verdict,
  decidedBy: (row) => row.decidedByName,
  decidedByType: (row) => row.decidedByType,
  overridden: (row) => row.overridden,
  overrideWay: (row) => row.overrideWay,
  confidence: (row) => row.confidence,
  reviewSeconds: (row) => (row.reviewMs === null ? null : row.reviewMs / 1000),
  test: (row) => row.test,
  url: (row, { organization }) =>
    `${config().url}/${encodeURIComponent(organization.slug)}/escalations/${row.id}`,
  bulk: (row) => row.bulk ?? false,
  erased: (row) => row.erased,
};

function lineOf(row: EscalationRow, actor: MemberActor): object {
  const cells = Object.entries(ESCALATION_CELLS).map(([name, read]) => [name, read(row, actor)]);
  return Object.assign(Object.fromEntries(cells), describeDecision(row));
}

/** Whatever a list shows, a page at a time. The filter is checked before the first byte. */
export function escalationsCsv(actor: MemberActor, query: unknown): AsyncGenerator<string> {
  const pages = streamRows(actor, query);
  async function* readLines(): AsyncGenerator<object[]> {
    for await (const rows of pages) yield await mapWithPauses(rows, (row) => lineOf(row, actor));
  }
  return writeCsv([...Object.keys(ESCALATION_CELLS), ...DECISION_COLUMNS], readLines());
}
