"use client";

import clsx from "clsx";
import {
  BookOpen,
  Bot,
  ChartColumn,
  ListTodo,
  type LucideIcon,
  Search,
  Settings,
  Shapes,
  Stamp,
} from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { HELD_LOOKS, useAgentState } from "../agents/agent-state";
import { Kbd } from "../commands/kbd";
import { useOverlay } from "../commands/keyboard";
import { VIEW_PAGES } from "../inbox/views";
import { useCounts } from "../live/queries";
import { Badge } from "../ui/badge";
import { AccountMenu } from "./account-menu";
import { OrganizationMenu } from "./organization-menu";
import { useWorkspace } from "./workspace";

const LISTS = ["inbox", "snoozed", "history", "not_picked_up", "outcome_unknown"] as const;

const HEADING = "px-2 pt-4 pb-1 font-medium text-soft text-xs";
const ITEM =
  "flex h-8 items-center gap-2 rounded-md px-2 text-soft pointer-coarse:h-10 hover:bg-hover hover:text-ink aria-[current=page]:bg-hover aria-[current=page]:font-medium aria-[current=page]:text-ink";

interface ItemProps {
  path: string;
  label: string;
  icon: LucideIcon;
  count?: number;
  /** Whether pages below the path count as this one. */
  nested?: boolean;
  /** Colours it, and is read out after its label. */
  warning?: { label: string; className: string };
}

function Item({ path, label, icon: Icon, count, nested, warning }: ItemProps) {
  const { org } = useWorkspace();
  const here = usePathname().split("/").slice(2).join("/");
  const isCurrent = here === path || (nested && here.startsWith(`${path}/`));
  const figure = count?.toLocaleString("en");
  return (
    <Link
      href={`/${org}/${path}`}
      prefetch={false}
      aria-current={isCurrent ? "page" : undefined}
      title={warning?.label}
      className={clsx(ITEM, warning?.className)}
    >
      <Icon className="size-4 shrink-0" />
      <span className="flex-1 truncate">{label}</span>{" "}
      {warning && <span className="sr-only">{warning.label} </span>}
      {!!count &&
        (path === "inbox" ? (
          <Badge tone="accent">{figure}</Badge>
        ) : (
          <span className="px-1.5 text-xs tabular-nums">{figure}</span>
        ))}
    </Link>
  );
}

function AgentItem({ name, pending }: { name: string; pending: number }) {
  const state = useAgentState(name);
  const held = state === "running" ? undefined : HELD_LOOKS[state];
  const warning = held && { label: held.label, className: `relative font-medium ${held.emphasis}` };
  const icon = held?.icon ?? Bot;
  return (
    <Item
      path={`agents/${name}`}
      label={name}
      icon={icon}
      count={pending}
      warning={warning}
      nested
    />
  );
}

export function Navigation() {
  const counts = useCounts();
  const open = useOverlay();
  return (
    <nav aria-label="Main" className="flex h-full flex-col">
      <div className="p-2">
        <OrganizationMenu />
      </div>
      <div className="flex-1 space-y-px overflow-y-auto px-2 py-0.5">
        <button type="button" onClick={() => open("palette")} className={`${ITEM} w-full`}>
          <Search className="size-4 shrink-0" />
          <span className="flex-1 text-start">Search</span> <Kbd keys="mod+k" />
        </button>
        {LISTS.map((view) => (
          <Item key={view} {...VIEW_PAGES[view]} count={view === "history" ? 0 : counts[view]} />
        ))}
        {counts.on_hold > 0 && <Item {...VIEW_PAGES.on_hold} count={counts.on_hold} />}
        <p className={HEADING}>Oversight</p>
        <Item path="findings" label="Findings" icon={ListTodo} />
        <Item path="dashboards" label="Dashboards" icon={ChartColumn} nested />
        <Item path="standing-answers" label="Standing answers" icon={Stamp} nested />
        <p className={HEADING}>Agents</p>
        <Item path="agents" label="All agents" icon={Shapes} />
        {counts.agents.map((agent) => (
          <AgentItem key={agent.name} {...agent} />
        ))}
      </div>
      <div className="space-y-px p-2">
        <a href="/api/v1/docs" target="_blank" rel="noreferrer" className={ITEM}>
          <BookOpen className="size-4" /> API reference
        </a>
        <Item path="settings" label="Settings" icon={Settings} nested />
        <AccountMenu />
      </div>
    </nav>
  );
}
