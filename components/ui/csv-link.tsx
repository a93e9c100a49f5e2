"use client";

import { Download } from "lucide-react";
import { useWorkspace } from "../shell/workspace";
import { buttonClass } from "./button";

export function CsvLink({ path, of }: { path: string; of: string }) {
  const { org } = useWorkspace();
  return (
    <a
      href={`/api/console/${org}/${path}`}
      download
      aria-label={`Download ${of} as CSV`}
      className={buttonClass({ variant: "quiet", small: true })}
    >
      <Download /> CSV
    </a>
  );
}
