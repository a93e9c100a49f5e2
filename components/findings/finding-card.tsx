"use client";

import { Ban, ChartPie, ChevronsUp, FileQuestionMark, FileX, TrendingDown } from "lucide-react";
import { settleFindingAction } from "@/app/(console)/[org]/findings/actions";
import { needsRule } from "@/lib/findings/needs-rule";
import type { Finding, FindingState } from "@/lib/findings/schema";
import { formatDuration, humanize, plural, shorten } from "@/lib/platform/text";
import { FLAG_LOOKS } from "../inbox/flags";
import { useAction } from "../live/use-action";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { ItemsLink } from "../ui/org-link";
import { Time } from "../ui/time";
import { Passage } from "../value/passage";
import { Prose } from "../value/text";
import { FixButton } from "./fix-button";

const LOOKS = {
  ...FLAG_LOOKS,
  always_rejected: { icon: Ban, tone: "neutral" },
  misread_input: { icon: FileX, tone: "neutral" },
  dominant_cause: { icon: ChartPie, tone: "neutral" },
  mostly_urgent: { icon: ChevronsUp, tone: "neutral" },
  poor_context: { icon: FileQuestionMark, tone: "neutral" },
} as const;

function Effect({ effect: { before, after, fell } }: { effect: NonNullable<Finding["effect"]> }) {
  const daily = ({ count, days }: typeof before): string => `${(count / days).toFixed(1)} a day`;
  if (fell === null) {
    return (
      <Notice tone="neutral">
        Too early to tell. Before the fix, {daily(before)} reached people. Since the fix, the total
        is {after.count}.
      </Notice>
    );
  }
  return (
    <Notice tone={fell ? "good" : "caution"} icon={fell ? TrendingDown : undefined}>
      Volume {fell ? "fell" : "has not fallen"}: {daily(before)} reached people before the fix, and{" "}
      {daily(after)} since.
    </Notice>
  );
}

export function FindingCard({ finding }: { finding: Finding }) {
  const { org, may } = useWorkspace();
  const act = useAction();
  const {
    id,
    flag,
    agent,
    title,
    reason,
    count,
    waitingSeconds,
    reviewSeconds,
    items,
    state,
    settled,
    effect,
    alsoFlagged = [],
    contrary,
    fix,
  } = finding;
  const verdict = fix.type === "standing_answer" && fix.draft.answer?.verdict;
  const settle = (next: FindingState, label: string) => (
    <Button
      variant="quiet"
      onClick={() =>
        act(
          () => settleFindingAction(org, id, next),
          next === "open" ? "Opened again" : humanize(next),
        )
      }
    >
      {label}
    </Button>
  );
  return (
    <li className="space-y-2 rounded-xl border p-4">
      <div className="flex flex-wrap items-center gap-2 text-soft text-xs">
        {[flag, ...alsoFlagged].map((name) => {
          const { icon: Icon, tone } = LOOKS[name];
          return (
            <Badge key={name} tone={tone}>
              <Icon /> {humanize(name)}
            </Badge>
          );
        })}
        {agent ?? "Several agents"}
        {settled && (
          <span className="ms-auto">
            {humanize(state)} by {settled.by} <Time at={settled.at} as="ago" />
          </span>
        )}
      </div>
      <div className="wrap-anywhere">
        <h2 className="font-medium text-base">
          <Prose text={title} />
        </h2>
        <p className="text-soft">
          <Prose text={reason} />
        </p>
      </div>
      {contrary && verdict !== "reject" && state === "open" && (
        <Notice tone="caution">
          People rejected or edited{" "}
          <ItemsLink items={contrary.items} className="link">
            {plural(contrary.count, "call")} of this tool
          </ItemsLink>
          .{verdict === "approve" && " The draft approves none of them."}
        </Notice>
      )}
      {fix.type === "standing_answer" && state === "open" && (
        <div className="rounded-lg border bg-inset px-3 py-2">
          <p className="text-soft text-xs">Drafted standing answer. {fix.basis}</p>
          <Passage text={shorten(fix.text, 400)} />
        </div>
      )}
      {effect && <Effect effect={effect} />}
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p className="text-soft text-xs tabular-nums">
          <ItemsLink items={items} className="link">
            {plural(count, "escalation")} reached people
          </ItemsLink>{" "}
          · {formatDuration(waitingSeconds * 1000)} of waiting
          {reviewSeconds > 0 && ` · ${formatDuration(reviewSeconds * 1000)} of review`}
        </p>
        {may("manager") && (
          <div className="flex flex-wrap gap-1">
            {state === "open" ? (
              <>
                {settle("dismissed", "Dismiss")}
                {!needsRule(fix) && fix.type !== "allow_tool" && settle("fixed", "Mark fixed")}
                <FixButton finding={finding} />
              </>
            ) : (
              !(needsRule(fix) && state === "fixed") && settle("open", "Open again")
            )}
          </div>
        )}
      </div>
    </li>
  );
}
