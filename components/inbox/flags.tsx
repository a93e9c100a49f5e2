"use client";

import { Hourglass, type LucideIcon, Repeat, ScanEye, Zap } from "lucide-react";
import { type FlagFacts, flagsOf } from "@/lib/escalations/flags";
import type { Flag } from "@/lib/escalations/vocabulary";
import { humanize } from "@/lib/platform/text";
import { Badge, type Tone } from "../ui/badge";
import { useNow } from "../ui/time";

export const FLAG_LOOKS: Record<Flag, { icon: LucideIcon; tone: Tone }> = {
  long_pending: { icon: Hourglass, tone: "caution" },
  repeated: { icon: Repeat, tone: "neutral" },
  should_have_acted: { icon: Zap, tone: "neutral" },
  rubber_stamping: { icon: ScanEye, tone: "caution" },
};

export function FlagBadges({ facts }: { facts: FlagFacts }) {
  return flagsOf(facts, new Date(useNow())).map(({ name, reason }) => (
    <span key={name} title={reason} className="flex">
      <Badge tone={FLAG_LOOKS[name].tone}>{humanize(name)}</Badge>
    </span>
  ));
}

export function FlagReasons({ facts }: { facts: FlagFacts }) {
  const flags = flagsOf(facts, new Date(useNow()));
  if (flags.length === 0) return null;
  return (
    <ul aria-label="Flags" className="space-y-1 text-soft text-xs">
      {flags.map(({ name, reason }) => {
        const { icon: Icon, tone } = FLAG_LOOKS[name];
        return (
          <li key={name} className="flex items-start gap-2">
            <Badge tone={tone}>
              <Icon /> {humanize(name)}
            </Badge>{" "}
            {reason}
          </li>
        );
      })}
    </ul>
  );
}
