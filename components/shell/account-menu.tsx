"use client";

import { CircleUserRound } from "lucide-react";
import { useRouter } from "next/navigation";
import { signOut } from "../auth/sign-out-button";
import { canNotify, setDesktopOn, useDesktopOn } from "../channels/desktop";
import { useOverlay } from "../commands/keyboard";
import { Menu, type MenuItem } from "../ui/menu";
import { useWorkspace } from "./workspace";

const THEMES = { system: "System theme", light: "Light theme", dark: "Dark theme" };

function themeItems(): MenuItem[] {
  const { dataset } = document.documentElement;
  return Object.entries(THEMES).map(([name, label]) => ({
    label,
    checked: name === (dataset.theme ?? "system"),
    onClick() {
      dataset.theme = name;
      // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
      document.cookie = `theme=${name}; path=/; max-age=31536000; samesite=lax`;
    },
  }));
}

export function AccountMenu() {
  const { org, person } = useWorkspace();
  const router = useRouter();
  const open = useOverlay();
  const isOn = useDesktopOn();
  const desktop = {
    label: "Desktop notifications",
    checked: isOn,
    onClick: () => setDesktopOn(!isOn),
  };
  const groups = (): MenuItem[][] => [
    [
      { label: "Your account", onClick: () => router.push(`/${org}/settings/account`) },
      { label: "Keyboard shortcuts", onClick: () => open("keys") },
      ...(canNotify() ? [desktop] : []),
    ],
    themeItems(),
    [{ label: "Sign out", onClick: signOut }],
  ];
  return (
    <Menu groups={groups}>
      <CircleUserRound className="size-4 shrink-0 text-soft" />
      <span className="truncate text-soft">{person.name}</span>
    </Menu>
  );
}
