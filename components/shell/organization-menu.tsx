"use client";

import { ChevronsUpDown } from "lucide-react";
import { useState } from "react";
import { createOrganizationAction } from "@/app/(console)/[org]/settings/actions";
import { Dialog } from "../ui/dialog";
import { Field, Form } from "../ui/form";
import { Logo } from "../ui/logo";
import { Menu, type MenuItem } from "../ui/menu";
import { useWorkspace } from "./workspace";

function open(slug: string): void {
  location.assign(`/${slug}/inbox`);
}

export function OrganizationMenu() {
  const { org, organizations, may } = useWorkspace();
  const [creating, setCreating] = useState(false);
  const groups = (): MenuItem[][] => [
    organizations.map(({ slug, name }) => ({
      label: name,
      checked: slug === org,
      onClick: () => open(slug),
    })),
    may("admin") ? [{ label: "New organization…", onClick: () => setCreating(true) }] : [],
  ];
  return (
    <>
      <Menu groups={groups}>
        <span className="-ms-1">
          <Logo />
        </span>
        <span className="flex-1 truncate font-semibold">
          {organizations.find(({ slug }) => slug === org)?.name}
        </span>
        <ChevronsUpDown className="size-3.5 text-soft" />
      </Menu>
      {creating && (
        <Dialog
          title="New organization"
          description="The new organization has its own members, agents and inbox. You will be its admin."
          onClose={() => setCreating(false)}
        >
          <Form
            action={(values) => createOrganizationAction(org, values)}
            submit="Create organization"
            onDone={open}
          >
            <Field label="Name" name="name" />
          </Form>
        </Dialog>
      )}
    </>
  );
}
