import { memberRead } from "@/app/_server/read";
import { listLookAlikes } from "@/lib/insights/grouping/look-alikes";

export const GET = memberRead((member, _params, query) => listLookAlikes(member, query));
