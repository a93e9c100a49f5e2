import { Readable } from "node:stream";
import { csvFile, memberRead } from "@/app/_server/read";
import { escalationsCsv } from "@/lib/insights/export";

export const GET = memberRead(async (member, _params, query) => {
  const text = Readable.from(escalationsCsv(member, query), { objectMode: false });
  return csvFile("escalations", Readable.toWeb(text) as ReadableStream);
});
