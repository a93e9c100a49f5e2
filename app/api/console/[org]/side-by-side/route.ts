import { memberRead } from "@/app/_server/read";
import { readSideBySide } from "@/lib/answering/bulk";

export const GET = memberRead((member, _params, { ids }) => readSideBySide(member, ids));
