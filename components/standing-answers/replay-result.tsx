"use client";

import { plural } from "@/lib/platform/text";
import type { Replay } from "@/lib/standing-answers/replay";
import type { Preview } from "../live/use-preview";
import { Decisions } from "../review/precedent";
import { Notice } from "../ui/notice";
import { PreviewFailure } from "../ui/preview-failure";
import { Skeleton } from "../ui/skeleton";
import { Passage } from "../value/passage";

export function ReplayResult({ outcome, retry }: Preview<Replay>) {
  if (!outcome) return <Skeleton className="h-10" />;
  if (!outcome.ok) return <PreviewFailure failure={outcome} retry={retry} />;
  const { days, cutAt, answered, agreed, differed, differences } = outcome.value;
  const { heldBack, conflicts, overLimit, warnings } = outcome.value;
  const span = cutAt
    ? `Of the latest ${plural(cutAt, "escalation")} like these`
    : `In the last ${days} days`;
  return (
    <div className="space-y-2">
      <p>
        {span}, this standing answer would have answered{" "}
        <b className="font-semibold">{plural(answered, "escalation")}</b>.
        {agreed + differed > 0 &&
          ` People decided ${agreed} the same way, and ${differed} differently.`}
      </p>
      {heldBack > 0 && (
        <Notice tone="caution">
          It would have left {heldBack} to a person, since the tool is denied or always reviewed, or
          the agent advised otherwise.
        </Notice>
      )}
      {overLimit > 0 && (
        <p>It would have left {overLimit} to a person, since a daily limit was reached.</p>
      )}
      {conflicts > 0 && (
        <Notice tone="caution">
          It would have left {conflicts} to a person, since another standing answer disagrees.
        </Notice>
      )}
      {[...new Set(warnings)].map((warning) => (
        <Notice key={warning} tone="caution">
          <Passage text={warning} />
        </Notice>
      ))}
      {differed > 0 && (
        <>
          <Notice tone="caution">
            Where people decided differently
            {differed > differences.length && `, latest ${differences.length}`}:
          </Notice>
          <Decisions decisions={differences} />
        </>
      )}
    </div>
  );
}
