import {
  type QueryClient,
  type QueryFilters,
  type UseQueryResult,
  useQuery,
} from "@tanstack/react-query";
import type { InboxCounts } from "@/lib/answering/counts";
import { useWorkspace } from "../shell/workspace";
import { goToSignIn, UNREACHABLE } from "./call-action";

/** A shape as it arrives in JSON. */
export type AsJson<Shape> = {
  [Key in keyof Shape]: Shape[Key] extends Date
    ? string
    : Date extends Shape[Key]
      ? Exclude<Shape[Key], Date> | string
      : Shape[Key];
};

class ReadError extends Error {
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

/** The reader may not see it, or no longer may. Any other failure leaves the last copy on screen. */
export function isRefusal(error: Error | null): boolean {
  return error instanceof ReadError && (error.status === 403 || error.status === 404);
}

export async function readText(org: string, path: string): Promise<string> {
  const response = await fetch(`/api/console/${org}/${path}`).catch(() => undefined);
  if (response?.ok) return response.text();
  if (response?.status === 401) goToSignIn();
  // Only a member who has just been removed cannot count. The page says so.
  if (response?.status === 404 && path === "counts") location.reload();
  const problem: { detail?: string } | undefined = await response?.json().catch(() => undefined);
  throw new ReadError(problem?.detail ?? UNREACHABLE, response?.status);
}

export async function readJson<Shape>(org: string, path: string): Promise<Shape> {
  return JSON.parse(await readText(org, path));
}

export function useCounts(): InboxCounts {
  const { org, counts } = useWorkspace();
  const query = useQuery({
    queryKey: [org, "counts"],
    queryFn: () => readJson<InboxCounts>(org, "counts"),
    initialData: counts,
  });
  return query.data;
}

/** For aggregates, which cost too much to reread at each change. */
export function usePolled<Shape>(path: string, everyMs: number): UseQueryResult<Shape> {
  const { org } = useWorkspace();
  return useQuery({
    queryKey: [org, path],
    queryFn: () => readJson<Shape>(org, path),
    refetchInterval: everyMs,
    staleTime: 0,
    meta: { isPolled: true },
  });
}

const LIVE: QueryFilters = { predicate: ({ meta }) => !meta?.isPolled };

/** Rereads what is on screen. Calls that come meanwhile make one more round, after this one. */
export function createRefresher(client: QueryClient): () => Promise<void> {
  const underWay = { ...LIVE, fetchStatus: "fetching" } as const;
  let running = false;
  let owed = false;
  return async () => {
    owed = true;
    if (running) return;
    running = true;
    while (owed) {
      owed = false;
      // A read already under way may have started before the change, so it is only waited for.
      if (client.isFetching(underWay) > 0) {
        await client.refetchQueries(underWay, { cancelRefetch: false });
      }
      await client.invalidateQueries(LIVE);
    }
    running = false;
  };
}
