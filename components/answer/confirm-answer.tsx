import { toast } from "sonner";
import type { Status, Verdict } from "@/lib/generated/prisma/enums";
import { outcomeOf } from "../inbox/labels";
import { Prose } from "../value/text";

export interface RecordedAnswer {
  status: Status;
  verdict?: Verdict | null;
}

/** Says what the server recorded, and of which item, since another one is on screen by now. */
export function confirmAnswer(
  title: string,
  { status, verdict }: RecordedAnswer,
  action?: { label: string; onClick: () => void },
): void {
  const label = status === "pending" ? "Needs a second approval" : outcomeOf(status, verdict).label;
  const text = (
    <span className="line-clamp-1 break-all">
      {label}: <Prose text={title} />
    </span>
  );
  toast.success(text, { id: "answered", action, duration: action && 8000 });
}
