import { Readable } from "node:stream";
import { csvFile, memberRead } from "@/app/_server/read";
import { auditCsv } from "@/lib/records/audit";

export const GET = memberRead(async (member, _params, query) => {
  const text = Readable.from(auditCsv(member, query), { objectMode: false });
  return csvFile("audit", Readable.toWeb(text) as ReadableStream);
});
