import { memberRead } from "@/app/_server/read";
import { precedentFor } from "@/lib/insights/precedent";

export const GET = memberRead<{ org: string; id: string }>((member, { id }) =>
  precedentFor(member, id),
);
