"use client";

import { Inbox, LoaderCircle } from "lucide-react";
import { useState } from "react";
import { CurlLine } from "../agents/curl-line";
import { useCounts } from "../live/queries";
import { NewKey } from "../settings/new-key";
import { PageBody } from "../shell/page-body";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";

/** Stands in for the inbox until the organization's first escalation arrives. */
export function FirstRun() {
  const { agents } = useCounts();
  // A key is never stored, so after a reload the line comes without one.
  const [earlierAgent] = useState(agents[0]?.name);
  const [hasNewKey, setHasNewKey] = useState(false);
  if (!useWorkspace().may("admin")) {
    return (
      <EmptyState
        icon={Inbox}
        title="No escalations yet"
        text="Escalations appear here once an admin has connected an agent."
      />
    );
  }
  return (
    <PageBody>
      <Card
        title="1. Add an agent"
        description={
          earlierAgent
            ? `You have added ${earlierAgent}. If you no longer have its key, create another.`
            : "You get a key for the agent, and a line to paste into a terminal."
        }
      >
        <NewKey
          request={earlierAgent ? { kind: "agent", agent: earlierAgent } : undefined}
          onCreated={() => setHasNewKey(true)}
        />
      </Card>
      <Card
        title="2. Run that line"
        description="The line asks a question, as an agent would, and waits for your answer."
      >
        {earlierAgent && !hasNewKey && (
          <div className="mb-3 space-y-3">
            <p>
              Put the agent's key in place of <code>$HOLDPOINT_KEY</code>.
            </p>
            <CurlLine />
          </div>
        )}
        {agents.length > 0 && (
          <p role="status" className="flex items-center gap-2 text-soft">
            <LoaderCircle className="size-4 motion-safe:animate-spin" /> Waiting for the first
            escalation…
          </p>
        )}
      </Card>
      <Card
        title="3. Answer it here"
        description="This page turns into your inbox. Once you answer, the line returns with your decision."
      />
    </PageBody>
  );
}
