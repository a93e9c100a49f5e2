"use client";

import { Eye, Hand } from "lucide-react";
import type { Review } from "../review/use-review";
import { useWorkspace } from "../shell/workspace";
import { useNow } from "../ui/time";

const NAMES = new Intl.ListFormat("en");
const LINE = "flex items-center gap-1.5 text-caution text-xs [&>svg]:size-3.5 [&>svg]:shrink-0";

/** Who else is on this item, said where one is about to answer it. */
export function Colleagues({ review: { viewers, escalation, assigneeId } }: { review: Review }) {
  const { person } = useWorkspace();
  const now = useNow();
  const here = viewers.filter(({ until }) => Date.parse(until) > now).map(({ name }) => name);
  return (
    <div aria-live="polite" className="flex flex-wrap gap-x-4 empty:mb-0">
      {escalation.claimedUntil && assigneeId !== person.id && (
        <p className={LINE}>
          <Hand /> {escalation.assignee?.name} has claimed this
        </p>
      )}
      {here.length > 0 && (
        <p className={LINE}>
          <Eye /> {NAMES.format(here)} {here.length === 1 ? "has" : "have"} this open
        </p>
      )}
    </div>
  );
}
