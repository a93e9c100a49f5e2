"use client";

import { CircleUserRound } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { signOut } from "../auth/sign-out-button";
import { canNotify, setDesktopOn, useDesktopOn } from "../channels/desktop";
import { Menu, MenuItem, MenuSeparator } from "../ui/menu";
import { useWorkspace } from "./workspace";

const THEMES = { system: "System theme", light: "Light theme", dark: "Dark theme" };

function ThemeItems() {
  const [theme, setTheme] = useState(document.documentElement.dataset.theme ?? "system");
  function choose(chosen: string): void {
    setTheme(chosen);
    document.documentElement.dataset.theme = chosen;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
    document.cookie = `theme=${chosen}; path=/; max-age=31536000; samesite=lax`;
  }
  return Object.entries(THEMES).map(([name, label]) => (
    <MenuItem key={name} checked={name === theme} onClick={() => choose(name)}>
      {label}
    </MenuItem>
  ));
}

function DesktopItem() {
  const on = useDesktopOn();
  return (
    canNotify() && (
      <MenuItem checked={on} onClick={() => setDesktopOn(!on)}>
        Desktop notifications
      </MenuItem>
    )
  );
}

export function AccountMenu() {
  const { org, person } = useWorkspace();
  const router = useRouter();
  const trigger = (
    <>
      <CircleUserRound className="size-4 shrink-0 text-soft" />
      <span className="truncate text-soft">{person.name}</span>
    </>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem onClick={() => router.push(`/${org}/settings/account`)}>Your account</MenuItem>
      <DesktopItem />
      <MenuSeparator />
      <ThemeItems />
      <MenuSeparator />
      <MenuItem onClick={signOut}>Sign out</MenuItem>
    </Menu>
  );
}
