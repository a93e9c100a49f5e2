"use client";

import type { ReactNode } from "react";
import type { Role } from "@/lib/generated/prisma/enums";
import { useWorkspace } from "../shell/workspace";

/** A form that everyone can read, and only some can change. */
export function Restricted({ to, children }: { to: Role; children: ReactNode }) {
  const allowed = useWorkspace().may(to);
  return (
    <fieldset disabled={!allowed} className="min-w-0">
      {children}
      {!allowed && <p className="mt-2 text-soft text-xs">Changing this needs the {to} role.</p>}
    </fieldset>
  );
}
