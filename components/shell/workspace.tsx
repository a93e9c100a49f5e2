"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { createContext, type ReactNode, use, useState } from "react";
import type { Person } from "@/lib/access/actor";
import { hasRole } from "@/lib/access/roles";
import type { InboxCounts } from "@/lib/answering/counts";
import type { Role } from "@/lib/generated/prisma/enums";

export interface Workspace {
  /** The current organization's slug. */
  org: string;
  organizations: { slug: string; name: string }[];
  person: Person;
  role: Role;
  /** The installation's public address. */
  url: string;
  /** As of the page's rendering. `useCounts` is current. */
  counts: InboxCounts;
}

const Context = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace & { may: (needed: Role) => boolean } {
  const workspace = use(Context);
  if (!workspace) throw new Error("Used outside an organization.");
  return { ...workspace, may: (needed) => hasRole(workspace.role, needed) };
}

// The event stream says when to read again. The interval is for a notification lost on its way.
const QUERY_DEFAULTS = {
  retry: false,
  networkMode: "always",
  refetchInterval: 60_000,
  staleTime: 1000,
} as const;

export function WorkspaceProvider({
  workspace,
  children,
}: {
  workspace: Workspace;
  children: ReactNode;
}) {
  const [client] = useState(() => new QueryClient({ defaultOptions: { queries: QUERY_DEFAULTS } }));
  return (
    <Context value={workspace}>
      <QueryClientProvider client={client}>
        <NuqsAdapter>{children}</NuqsAdapter>
      </QueryClientProvider>
    </Context>
  );
}
