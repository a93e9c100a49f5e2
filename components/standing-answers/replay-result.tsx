"use client";

import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { replayRuleAction } from "@/app/(console)/[org]/standing-answers/actions";
import type { Replay } from "@/lib/escalations/standing-answers/replay";
import type { Outcome } from "@/lib/outcome";
import { plural } from "@/lib/text";
import { callAction } from "../live/call-action";
import { Decisions } from "../review/precedent";
import { useWorkspace } from "../shell/workspace";
import { Notice } from "../ui/notice";
import { Skeleton } from "../ui/skeleton";

const TYPING_MS = 300;

/** The replay of exactly this body. Undefined while that is still being worked out. */
export function useReplay(body?: string): Outcome<Replay> | undefined {
  const { org } = useWorkspace();
  const [settled, setSettled] = useState(body);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(body), TYPING_MS);
    return () => clearTimeout(timer);
  }, [body]);
  return useQuery({
    queryKey: [org, "replay", body],
    queryFn: () => callAction(() => replayRuleAction(org, body ?? "")),
    enabled: body !== undefined && body === settled,
    meta: { isPolled: true },
  }).data;
}

export function ReplayResult({ outcome }: { outcome?: Outcome<Replay> }) {
  if (!outcome) return <Skeleton className="h-10" />;
  if (!outcome.ok) return <Notice tone="danger">{outcome.message}</Notice>;
  const { days, cutAt, answered, agreed, differed, heldBack, differences } = outcome.value;
  const span = cutAt
    ? `Of the latest ${plural(cutAt, "escalation")} like these`
    : `In the last ${days} days`;
  return (
    <div className="space-y-2">
      <p>
        {span}, it would have answered{" "}
        <b className="font-semibold">{plural(answered, "escalation")}</b>.
        {agreed + differed > 0 &&
          ` People decided ${agreed} the same way, and ${differed} otherwise.`}
      </p>
      {heldBack > 0 && (
        <Notice tone="caution">
          It would have left {heldBack} to a person, since this tool is denied or always reviewed.
        </Notice>
      )}
      {differed > 0 && (
        <>
          <Notice tone="caution">
            Where people decided otherwise
            {differed > differences.length && `, latest ${differences.length}`}:
          </Notice>
          <Decisions decisions={differences} />
        </>
      )}
    </div>
  );
}
