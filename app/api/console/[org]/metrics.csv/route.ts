import { csvFile, memberRead } from "@/app/_server/read";
import { metricsCsv } from "@/lib/insights/export";

export const GET = memberRead(async (member, _params, query) =>
  csvFile(query.table ?? "totals", await metricsCsv(member, query)),
);
