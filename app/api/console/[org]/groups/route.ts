import { memberRead } from "@/app/_server/read";
import { searchGroups } from "@/lib/insights/grouping/browse";

export const GET = memberRead((member, _params, query) => searchGroups(member, query));
