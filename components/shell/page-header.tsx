"use client";

import { Dialog } from "@base-ui/react/dialog";
import { Menu } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useCounts } from "../live/queries";
import { IconButton } from "../ui/button";
import { Navigation } from "./navigation";
import { useWorkspace } from "./workspace";

export interface Tab {
  label: string;
  /** Below the organization. */
  path: string;
  /** Where the path alone cannot tell. */
  current?: boolean;
}

function NavigationDrawer() {
  const [open, setOpen] = useState(false);
  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <IconButton
        icon={Menu}
        label="Open navigation"
        onClick={() => setOpen(true)}
        className="-ms-2 lg:hidden"
      />
      <Dialog.Portal>
        <Dialog.Backdrop className="fixed inset-0 bg-scrim" />
        <Dialog.Popup
          aria-label="Navigation"
          onClick={({ target }) => setOpen(!(target as Element).closest("a"))}
          className="fixed inset-y-0 start-0 w-64 border-e bg-panel shadow-xl outline-none"
        >
          <Navigation />
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Tabs({ tabs }: { tabs: Tab[] }) {
  const { org } = useWorkspace();
  const here = usePathname().split("/").slice(2).join("/");
  return (
    <nav aria-label="Sections" className="-mb-px flex gap-4 overflow-x-auto px-4">
      {tabs.map(({ label, path, current }) => (
        <Link
          key={path}
          href={`/${org}/${path}`}
          prefetch={false}
          aria-current={(current ?? path === here) ? "page" : undefined}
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
        <NavigationDrawer />
        <h1 className="flex-1 truncate font-semibold text-base">{title}</h1>
        {children}
      </div>
      {tabs && <Tabs tabs={tabs} />}
    </header>
  );
}
