"use client";

import { Menu } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useCounts } from "../live/queries";
import { IconButton } from "../ui/button";
import { useWorkspace } from "./workspace";

export interface Tab {
  label: string;
  /** Below the organization. */
  path: string;
  /** Where the path alone cannot tell. */
  current?: boolean;
}

const NavigationDrawer = lazy(() => import("./navigation-drawer"));

function NavigationButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton
        icon={Menu}
        label="Open navigation"
        onClick={() => setOpen(true)}
        className="-ms-2 lg:hidden"
      />
      <Suspense>{open && <NavigationDrawer onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}

function Tabs({ tabs }: { tabs: Tab[] }) {
  const { org } = useWorkspace();
  const here = usePathname().split("/").slice(2).join("/");
  // The longest that this page is at or under.
  const [nearest] = tabs
    .filter(({ path }) => `${here}/`.startsWith(`${path}/`))
    .sort((left, right) => right.path.length - left.path.length);
  return (
    <nav aria-label="Sections" className="-mb-px flex flex-wrap gap-x-4 gap-y-1 px-4">
      {tabs.map(({ label, path, current }) => (
        <Link
          key={path}
          href={`/${org}/${path}`}
          prefetch={false}
          aria-current={(current ?? path === nearest?.path) ? "page" : undefined}
          className="whitespace-nowrap border-transparent border-b-2 pt-1 pb-2 text-soft -outline-offset-2 hover:text-ink aria-[current=page]:border-ink aria-[current=page]:text-ink"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}

export function PageHeader({
  title,
  tabs,
  children,
}: {
  title: string;
  tabs?: Tab[];
  children?: ReactNode;
}) {
  const { inbox } = useCounts();
  return (
    <header className="shrink-0 border-b">
      <title>{`${inbox > 0 ? `(${inbox}) ` : ""}${title} · Holdpoint`}</title>
      <div className="flex h-12 items-center gap-2 px-4">
        <NavigationButton />
        <h1 className="flex-1 truncate font-semibold text-base">{title}</h1>
        {children}
      </div>
      {tabs && <Tabs tabs={tabs} />}
    </header>
  );
}
