import { pageMember } from "@/app/_server/session";
import { KeysCard } from "@/components/settings/keys-card";
import { listKeys } from "@/lib/access/keys";

export default async function KeysPage({ params }: { params: Promise<{ org: string }> }) {
  const member = await pageMember(params, "admin");
  const keys = await listKeys(member);
  return (
    <>
      <KeysCard
        title="Keys"
        description="Every key in this organization. An agent's own keys are made on its page."
        keys={keys.filter(({ kind }) => kind !== "hook")}
        create={{
          label: "New fleet key",
          request: { kind: "fleet" },
          explanation:
            "One key for many agents: each request names its agent in the Holdpoint-Agent header. It never answers anything.",
        }}
      />
      <KeysCard
        title="Promptise hooks"
        description="Secret addresses for Promptise's escalation webhook."
        keys={keys.filter(({ kind }) => kind === "hook")}
        create={{
          label: "New hook",
          request: { kind: "hook" },
          explanation: "Whoever has the address can raise alerts, and do nothing else.",
        }}
      />
    </>
  );
}
