"use client";

import { EyeOff } from "lucide-react";
import { useMemo, useState } from "react";
import { toast } from "sonner";
import { revealAction } from "@/app/(console)/[org]/escalations/actions";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { BY_AGENT, hiddenMarkersIn } from "@/lib/evidence/markers";
import { parseStored } from "@/lib/platform/json/parse";
import { stringifyJson } from "@/lib/platform/json/stringify";
import { callAction } from "../live/call-action";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";

interface Reveal {
  shown: Escalation;
  isRevealed: boolean;
  toggle: () => Promise<void>;
}

function pickMasked(revealed: Escalation, { twoPerson }: Escalation): Partial<Escalation> {
  const { assignee, claimedUntil, snoozedUntil, urgency, flags, occurrences, ...texts } = revealed;
  // A plain first approval leaves the version as it is, and holds nothing that is hidden.
  return revealed.twoPerson?.first?.at === twoPerson?.first?.at ? texts : { ...texts, twoPerson };
}

/** Revealed values live only here, and only until the escalation changes or is left. */
export function useReveal(escalation: Escalation): Reveal {
  const { org } = useWorkspace();
  const [revealed, setRevealed] = useState<Escalation>();
  const isCurrent =
    revealed?.status === escalation.status && revealed.version === escalation.version;
  // Only what masking touches comes from the revealed copy, so the rest of the pane stays live.
  const shown = useMemo(
    () => (isCurrent ? { ...escalation, ...pickMasked(revealed, escalation) } : escalation),
    [isCurrent, escalation, revealed],
  );
  const isRevealed = shown !== escalation;
  async function toggle(): Promise<void> {
    if (isRevealed) return setRevealed(undefined);
    const outcome = await callAction(() => revealAction(org, escalation.id));
    if (outcome.ok) setRevealed(parseStored<Escalation>(outcome.value));
    else toast.error(outcome.message);
  }
  return { shown, isRevealed, toggle };
}

function headlineFor({ action, agent }: Escalation): { text: string; isWarning: boolean } {
  const markers = action ? hiddenMarkersIn(stringifyJson([action.tool, action.arguments])) : [];
  if (markers.some((marker) => marker.includes(BY_AGENT))) {
    return {
      text: `${agent} itself hid part of this call. The call will run with values you cannot see.`,
      isWarning: true,
    };
  }
  const text =
    markers.length > 0
      ? "Part of this call is hidden. The call will run with the real values."
      : "Some values are hidden from people. The agent still has the real values.";
  return { text, isWarning: false };
}

export function HiddenValues({ escalation, reveal }: { escalation: Escalation; reveal: Reveal }) {
  const canReveal = useWorkspace().may("manager");
  const { text, isWarning } = useMemo(() => headlineFor(escalation), [escalation]);
  return (
    <Notice tone={isWarning ? "caution" : "neutral"} icon={EyeOff}>
      <div className="flex items-start justify-between gap-3">
        <p>
          <span className={isWarning ? "font-medium" : undefined}>
            {reveal.isRevealed ? "Hidden values are showing." : text}
          </span>{" "}
          <span className="text-soft">
            {canReveal
              ? "Holdpoint records who reveals the values."
              : "A manager can reveal the hidden values."}
          </span>
        </p>
        {canReveal && (
          <Button small className="-my-0.5" onClick={reveal.toggle}>
            {reveal.isRevealed ? "Hide again" : "Reveal"}
          </Button>
        )}
      </div>
    </Notice>
  );
}
