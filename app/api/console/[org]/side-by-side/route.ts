import { memberRead } from "@/app/_server/read";
import { readSideBySide } from "@/lib/escalations/bulk";

export const GET = memberRead((member, _params, { ids }) => readSideBySide(member, ids));
