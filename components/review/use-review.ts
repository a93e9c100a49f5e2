import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Related } from "@/lib/escalations/related";
import type { Review as ServerReview, TimelineEntry } from "@/lib/escalations/review";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { parseStored } from "@/lib/json/parse";
import { readText, type Wire } from "../live/queries";
import { useWorkspace } from "../shell/workspace";

export interface Review extends Pick<ServerReview, "hasHiddenValues" | "flagFacts" | "prospect"> {
  escalation: Escalation;
  timeline: Wire<TimelineEntry>[];
  related: Wire<Related>[];
}

const parseReview = (text: string): Review => parseStored<Review>(text);

/** Cached as text, so that numbers keep their digits and an unchanged reply redraws nothing. */
export function useReview(id: string): UseQueryResult<Review> {
  const { org } = useWorkspace();
  return useQuery({
    queryKey: [org, "review", id],
    queryFn: () => readText(org, `escalations/${encodeURIComponent(id)}`),
    select: parseReview,
  });
}
