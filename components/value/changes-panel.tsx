"use client";

import { lazy, Suspense } from "react";
import type { Json } from "@/lib/platform/json/value";
import { Skeleton } from "../ui/skeleton";
import { ValuePanel } from "./value-panel";

const ChangeList = lazy(() => import("./change-list"));

/** What an edit changes. Its raw form is the whole new value. */
export function ChangesPanel({
  label,
  before,
  after,
}: {
  label: string;
  before: Json;
  after: Json;
}) {
  return (
    <ValuePanel label={label} value={after} full>
      <Suspense fallback={<Skeleton className="h-16" />}>
        <ChangeList before={before} after={after} />
      </Suspense>
    </ValuePanel>
  );
}
