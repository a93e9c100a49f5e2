import { memberRead } from "@/app/_server/read";
import { countEscalations } from "@/lib/answering/counts";

export const GET = memberRead(countEscalations);
