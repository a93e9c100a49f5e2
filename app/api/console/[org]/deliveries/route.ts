import { memberRead } from "@/app/_server/read";
import { listDeliveries } from "@/lib/deliveries/log";

export const GET = memberRead((member, _params, query) => listDeliveries(member, query));
