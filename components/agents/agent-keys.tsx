"use client";

import type { KeySummary } from "@/lib/access/keys";
import { KeysCard } from "../settings/keys-card";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";

export function AgentKeys({ agent, keys }: { agent: string; keys: KeySummary[] }) {
  if (!useWorkspace().may("admin")) {
    return (
      <Card title="Keys">
        <p className="text-soft">Only admins see and make an agent's keys.</p>
      </Card>
    );
  }
  const explanation = `With it, ${agent} raises escalations and collects their outcomes.`;
  return (
    <KeysCard
      title="Keys"
      description="A key is shown once, and only its hash is stored."
      keys={keys}
      create={{ label: "New key", request: { kind: "agent", agent }, explanation }}
    />
  );
}
