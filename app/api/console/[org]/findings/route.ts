import { memberRead } from "@/app/_server/read";
import { listFindings } from "@/lib/findings/findings";

export const GET = memberRead((member, _params, query) => listFindings(member, query));
