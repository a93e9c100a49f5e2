import Link from "next/link";
import type { ReactNode } from "react";
import { useWorkspace } from "../shell/workspace";

export function EscalationLink({ id, children }: { id: string; children: ReactNode }) {
  const { org } = useWorkspace();
  return (
    <Link href={`/${org}/escalations/${id}`} prefetch={false} className="link whitespace-nowrap">
      {children}
    </Link>
  );
}
