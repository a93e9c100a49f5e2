import { type QueryClient, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Review as ServerReview, TimelineEntry } from "@/lib/answering/review";
import type { RelatedEscalations } from "@/lib/escalations/related";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Precedent } from "@/lib/insights/precedent";
import { parseStored } from "@/lib/platform/json/parse";
import type { Viewer } from "@/lib/teamwork/presence";
import type { Item } from "../inbox/use-list";
import { type AsJson, readJson, readText } from "../live/queries";
import { useWorkspace } from "../shell/workspace";

export interface Review
  extends Pick<
    ServerReview,
    "hasHiddenValues" | "flagFacts" | "prospect" | "policyBlock" | "isFirstApprover" | "assigneeId"
  > {
  escalation: Escalation;
  timeline: AsJson<TimelineEntry>[];
  related: AsJson<RelatedEscalations>[];
  viewers: AsJson<Viewer>[];
  sequence: Item[];
}

const PRELOAD_FRESH_MS = 30_000;

const parseReview = (text: string): Review => parseStored<Review>(text);

// Cached as text, so that numbers keep their digits and an unchanged reply redraws nothing.
function reviewQuery(org: string, id: string) {
  return {
    queryKey: [org, "review", id],
    queryFn: () => readText(org, `escalations/${encodeURIComponent(id)}`),
  };
}

function precedentQuery(org: string, id: string) {
  const path = `escalations/${id}/precedent`;
  return { queryKey: [org, path], queryFn: () => readJson<Precedent>(org, path) };
}

export function useReview(id: string): UseQueryResult<Review> {
  return useQuery({ ...reviewQuery(useWorkspace().org, id), select: parseReview });
}

export function usePrecedent(id: string): Precedent | undefined {
  return useQuery(precedentQuery(useWorkspace().org, id)).data;
}

/** Reading marks nothing as seen. */
export function preloadReview(client: QueryClient, org: string, id: string): void {
  client.prefetchQuery({ ...reviewQuery(org, id), staleTime: PRELOAD_FRESH_MS });
  client.prefetchQuery({ ...precedentQuery(org, id), staleTime: PRELOAD_FRESH_MS });
}
