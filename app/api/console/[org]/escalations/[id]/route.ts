import { memberRead } from "@/app/_server/read";
import { reviewEscalation } from "@/lib/answering/review";

export const GET = memberRead<{ org: string; id: string }>((member, { id }) =>
  reviewEscalation(member, id),
);
