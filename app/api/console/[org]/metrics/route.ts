import { memberRead } from "@/app/_server/read";
import { readMetrics } from "@/lib/insights/metrics/metrics";

export const GET = memberRead((member, _params, query) => readMetrics(member, query));
