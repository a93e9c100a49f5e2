import { memberRead } from "@/app/_server/read";
import { listSummaries } from "@/lib/escalations/list";

export const GET = memberRead((member, _params, query) => listSummaries(member, query));
