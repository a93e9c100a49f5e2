import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { Page } from "@/lib/escalations/schema/escalation";
import { spellOutInProse } from "@/lib/platform/invisibles";
import type { Item } from "../inbox/use-list";
import { VIEW_PAGES } from "../inbox/views";
import { readJson, useCounts } from "../live/queries";
import { useWorkspace } from "../shell/workspace";
import type { Command } from "./registry";

const PAGES = [
  ...Object.values(VIEW_PAGES),
  { label: "Findings", path: "findings" },
  { label: "Dashboards", path: "dashboards" },
  { label: "Standing answers", path: "standing-answers" },
  { label: "Agents", path: "agents" },
  { label: "Settings", path: "settings" },
  { label: "Your account", path: "settings/account" },
];

/** Where the palette can lead: every page, and the escalations that match what was typed. */
export function useDestinations(typed: string): { pages: Command[]; found: Command[] } {
  const { org } = useWorkspace();
  const router = useRouter();
  const { agents } = useCounts();
  const to = (label: string, path: string): Command => ({
    label,
    run: () => router.push(`/${org}/${path}`),
  });
  const search = `escalations?${new URLSearchParams({ q: typed })}`;
  const { data } = useQuery({
    queryKey: [org, "palette", typed],
    queryFn: () => readJson<Page<Item>>(org, `${search}&limit=6`),
    enabled: typed !== "",
    placeholderData: keepPreviousData,
  });
  const matches = (data?.items ?? []).map(({ id, title, agentName }) =>
    to(`${spellOutInProse(title)} · ${agentName}`, `escalations/${id}`),
  );
  return {
    pages: [...PAGES, ...agents.map(({ name }) => ({ label: name, path: `agents/${name}` }))].map(
      ({ label, path }) => to(`Go to ${label}`, path),
    ),
    found: typed ? [to(`Search everything for “${typed}”`, search), ...matches] : [],
  };
}
