"use client";

import { usePathname, useRouter } from "next/navigation";
import { useEffect } from "react";
import { useCounts } from "../live/queries";
import { useWorkspace } from "./workspace";

// Outside the component, which is mounted anew when Back leads to another organization.
let pathFromHistory: string | undefined;

/** Renders the page again when it is known to be old: after Back or Forward, or a change of role. */
export function PageRefresher() {
  const router = useRouter();
  const pathname = usePathname();
  const renderedRole = useWorkspace().role;
  const { role } = useCounts();

  useEffect(() => {
    if (role !== renderedRole) router.refresh();
  }, [role, renderedRole, router]);

  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    // Captured, so that it is noted before Next restores its old copy of the page.
    addEventListener(
      "popstate",
      () => {
        pathFromHistory = location.pathname;
      },
      options,
    );
    addEventListener("pageshow", ({ persisted }) => persisted && router.refresh(), options);
    return () => listening.abort();
  }, [router]);

  useEffect(() => {
    if (pathname === pathFromHistory && navigator.onLine) router.refresh();
    pathFromHistory = undefined;
  }, [pathname, router]);

  return null;
}
