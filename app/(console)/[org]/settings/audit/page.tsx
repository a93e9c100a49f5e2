import { pageMember } from "@/app/_server/session";
import { AuditLog } from "@/components/audit/audit-log";

export default async function AuditPage({ params }: { params: Promise<{ org: string }> }) {
  await pageMember(params, "admin");
  return <AuditLog />;
}
