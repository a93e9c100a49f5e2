import { memberRead } from "@/app/_server/read";
import { listAssignees } from "@/lib/teamwork/assign";

export const GET = memberRead<{ org: string; id: string }>((member, { id }) =>
  listAssignees(member, id),
);
