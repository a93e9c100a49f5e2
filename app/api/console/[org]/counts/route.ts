import { memberRead } from "@/app/_server/read";
import { countEscalations } from "@/lib/escalations/counts";

export const GET = memberRead(countEscalations);
