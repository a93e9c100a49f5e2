import { memberRead } from "@/app/_server/read";
import { readAgentStatus } from "@/lib/escalations/gate/status";

export const GET = memberRead<{ org: string; name: string }>((member, { name }) =>
  readAgentStatus(member, name),
);
