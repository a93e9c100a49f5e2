"use client";

import type { KeySummary } from "@/lib/access/keys";
import { KeysCard } from "../settings/keys-card";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";

export function AgentKeys({ agent, keys }: { agent: string; keys: KeySummary[] }) {
  if (!useWorkspace().may("admin")) {
    return (
      <Card title="Keys">
        <p className="text-soft">Only admins can see and create an agent's keys.</p>
      </Card>
    );
  }
  const explanation = `${agent} uses this key to raise escalations and pick up their outcomes.`;
  return (
    <KeysCard
      title="Keys"
      description="A key is shown once, and only its hash is stored."
      keys={keys}
      create={{ label: "New key", request: { kind: "agent", agent }, explanation }}
    />
  );
}
