import { memberRead } from "@/app/_server/read";
import { listAudit } from "@/lib/records/audit";

export const GET = memberRead((member, _params, query) => listAudit(member, query));
