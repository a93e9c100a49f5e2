"use client";

import Link from "next/link";
import type { ComponentProps } from "react";
import { useWorkspace } from "../shell/workspace";

type Props = Omit<ComponentProps<typeof Link>, "href">;

/** A link to a page of the current organization. */
export function OrgLink({ path, ...props }: Props & { path: string }) {
  return <Link href={`/${useWorkspace().org}/${path}`} prefetch={false} {...props} />;
}

/** Opens the escalations behind a figure. */
export function ItemsLink({ items = {}, ...props }: Props & { items?: Record<string, string> }) {
  const { view, ...filter } = items;
  const list = view === "not_picked_up" ? "not-picked-up" : "escalations";
  return <OrgLink path={`${list}?${new URLSearchParams(filter)}`} {...props} />;
}
