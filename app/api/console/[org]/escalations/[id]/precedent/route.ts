import { memberRead } from "@/app/_server/read";
import { findPrecedent } from "@/lib/insights/precedent";

export const GET = memberRead<{ org: string; id: string }>((member, { id }) =>
  findPrecedent(member, id),
);
