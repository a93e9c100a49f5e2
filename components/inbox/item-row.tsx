"use client";

import { Hand } from "lucide-react";
import { type MouseEvent, memo, useEffect, useRef } from "react";
import { humanize } from "@/lib/platform/text";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { Skeleton } from "../ui/skeleton";
import { Time } from "../ui/time";
import { Prose } from "../value/text";
import { EscalationBadges } from "./badges";
import { FlagBadges } from "./flags";
import { KIND_ICONS, outcomeOf } from "./labels";
import type { Item } from "./use-list";

interface Props {
  item: Item;
  isOpen: boolean;
  isSelected?: boolean;
  /** Set where an answer to it from this tab did not go through, or may not have. */
  trouble?: string;
  onOpen: (id: string) => void;
  onSelect?: (id: string, range: boolean) => void;
}

// The checkbox lies over the kind's icon, and shows on hover, on focus, once any is ticked,
// and always on a touch screen.
const CHECKBOX =
  "absolute inset-y-0 start-0 flex w-10 cursor-pointer ps-4 pt-3 opacity-0 hover:opacity-100 has-focus-visible:opacity-100 group-has-checked/list:opacity-100 pointer-coarse:opacity-100";

function Outcome({ item }: { item: Item }) {
  const { label, tone } = outcomeOf(item.status, item.verdict);
  const { suggested, answer, firstApprover } = item.decision ?? {};
  const deciders = [firstApprover, item.decidedByName].filter(Boolean).join(" and ");
  const words = `${item.overridden === false ? ", as suggested" : ""}${answer ? `: ${answer}` : ""}`;
  return (
    <span className="wrap-anywhere mt-1 block space-y-1 text-soft text-xs">
      {item.overridden && suggested && (
        <span className="line-clamp-2">
          Suggested: <Prose text={suggested} />{" "}
        </span>
      )}
      <span className="line-clamp-3">
        <Badge tone={tone}>{label}</Badge> {deciders && <Prose text={`by ${deciders}${words}`} />}
      </span>
    </span>
  );
}

export const ItemRow = memo(function ItemRow({
  item,
  isOpen,
  isSelected,
  trouble,
  onOpen,
  onSelect,
}: Props) {
  const { org } = useWorkspace();
  const Icon = KIND_ICONS[item.kind];
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isOpen) row.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);

  function onClick(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    onOpen(item.id);
  }

  return (
    <li ref={row} className="relative scroll-my-16 border-b">
      {onSelect && (
        <label className={CHECKBOX}>
          <input
            type="checkbox"
            aria-label={`Select ${item.title}`}
            checked={isSelected}
            onChange={({ nativeEvent }) =>
              onSelect(item.id, (nativeEvent as PointerEvent).shiftKey)
            }
          />
        </label>
      )}
      <a
        href={`/${org}/escalations/${item.id}`}
        onClick={onClick}
        aria-current={isOpen || undefined}
        className="flex gap-2.5 px-4 py-2.5 -outline-offset-2 hover:bg-inset aria-[current]:bg-accent-wash aria-[current]:shadow-[inset_2px_0_var(--color-accent)]"
      >
        <Icon
          role="img"
          aria-label={humanize(item.kind)}
          className="mt-0.5 size-4 shrink-0 text-soft"
        />
        <span className="min-w-0 flex-1">
          <span dir="auto" className="block truncate font-medium">
            <Prose text={item.title} />
          </span>
          {/* Badges that do not fit move to the next line, so that the agent's name stays whole. */}
          <span className="mt-0.5 flex flex-wrap items-center gap-1 text-soft text-xs">
            <span className="wrap-anywhere me-0.5">
              {item.agentName}
              {!item.closedAt && item.assigneeName && ` → ${item.assigneeName}`} ·{" "}
              <Time at={item.closedAt ?? item.createdAt} as={item.closedAt ? "ago" : "waiting"} />
            </span>
            {item.closedAt ? (
              item.test && <Badge>Test</Badge>
            ) : (
              <>
                {trouble && <Badge tone="danger">{trouble}</Badge>}
                {item.hasFirstApproval && <Badge tone="accent">1 of 2</Badge>}
                {item.claimedUntil && <Hand role="img" aria-label="Claimed" className="size-3.5" />}
                {item.snoozedUntil && (
                  <Badge>
                    Back <Time at={item.snoozedUntil} as="until" />
                  </Badge>
                )}
                <EscalationBadges {...item} />
              </>
            )}
            <FlagBadges facts={item} />
          </span>
          {item.closedAt && <Outcome item={item} />}
        </span>
      </a>
    </li>
  );
});

export function ItemSkeleton() {
  return (
    <div className="space-y-2.5 border-b py-3.5 ps-10.5 pe-4">
      <Skeleton className="h-3 w-4/5" />
      <Skeleton className="h-2.5 w-2/5" />
    </div>
  );
}
