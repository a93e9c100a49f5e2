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
        description="These are all the keys in this organization. To create a key for one agent, open that agent's Settings tab."
        keys={keys.filter(({ kind }) => kind !== "hook")}
        create={{
          label: "New fleet key",
          request: { kind: "fleet" },
          explanation:
            "Many agents can share a fleet key. Each request names its agent in the Holdpoint-Agent header. A fleet key cannot answer escalations.",
        }}
      />
      <KeysCard
        title="Promptise hooks"
        description="A hook is a secret address to which Promptise's escalation webhook sends alerts."
        keys={keys.filter(({ kind }) => kind === "hook")}
        create={{
          label: "New hook",
          request: { kind: "hook" },
          explanation: "Whoever has the address can raise alerts, but can do nothing else.",
        }}
      />
    </>
  );
}
