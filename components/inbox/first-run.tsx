"use client";

import { Inbox, LoaderCircle } from "lucide-react";
import { useCounts } from "../live/queries";
import { NewKey } from "../settings/new-key";
import { PageBody } from "../shell/page-body";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";

/** Stands in for the inbox until the organization's first escalation arrives. */
export function FirstRun() {
  const { agents } = useCounts();
  if (!useWorkspace().may("admin")) {
    return (
      <EmptyState
        icon={Inbox}
        title="No escalations yet"
        text="They appear here once an admin has connected an agent."
      />
    );
  }
  return (
    <PageBody>
      <Card
        title="Raise your first escalation"
        description="Name an agent to get its key and a line to paste into a terminal. The line asks a question and waits. Answer it here, and it returns with your decision."
      >
        <NewKey />
      </Card>
      {agents.length > 0 && (
        <p className="flex items-center justify-center gap-2 text-soft">
          <LoaderCircle className="size-4 motion-safe:animate-spin" /> Waiting for the first
          escalation…
        </p>
      )}
    </PageBody>
  );
}
