import { memberRead } from "@/app/_server/read";
import { addBudget } from "@/lib/gate/resume-preview";
import { readAgentStatus } from "@/lib/gate/status";

export const GET = memberRead<{ org: string; name: string }>(async (member, { name }) =>
  addBudget(member, await readAgentStatus(member, name)),
);
