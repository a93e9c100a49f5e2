"use client";

import { Dialog } from "@base-ui/react/dialog";
import { Command as Menu } from "cmdk";
import { type RefObject, useState } from "react";
import { Kbd } from "./kbd";
import type { Picker } from "./keyboard";
import { type Command, offeredCommands } from "./registry";
import { useDestinations } from "./use-destinations";

function matching(commands: Command[], typed: string): Command[] {
  const words = typed.toLowerCase().split(/\s+/);
  return commands.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
}

interface Props {
  picker?: Picker;
  typedAhead: RefObject<string | undefined>;
  onClose: () => void;
}

/** With a picker, its choices. Without, what can be done here, every page, and a search. */
export default function Palette({ picker, typedAhead, onClose }: Props) {
  const [text, setText] = useState("");
  const typed = text.trim();
  // As they were on opening, so that the list does not shift under the cursor.
  const [here] = useState(() => offeredCommands().filter(({ keyOnly }) => !keyOnly));
  const { pages, found } = useDestinations(picker ? "" : typed);
  const title = picker?.title ?? "Search or run a command";
  const groups: Record<string, Command[]> = picker
    ? { [title]: matching(picker.commands, typed) }
    : { Here: matching(here, typed), Pages: matching(pages, typed), Escalations: found };

  function choose({ run }: Command): void {
    onClose();
    // Once closing has put the focus back, so that a command can move it.
    requestAnimationFrame(run);
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Backdrop className="fixed inset-0 bg-scrim" />
        <Dialog.Popup
          aria-label={title}
          // On a phone the keyboard would cover a short list.
          initialFocus={!(picker && matchMedia("(pointer: coarse)").matches)}
          className="fixed inset-x-3 mx-auto max-w-lg overflow-hidden rounded-xl border bg-raised shadow-xl outline-none not-pointer-coarse:top-[14dvh] pointer-coarse:bottom-3"
        >
          <Menu label={title} shouldFilter={false} vimBindings={false} loop>
            <Menu.Input
              dir="auto"
              value={text}
              onValueChange={setText}
              onFocus={() => setText((own) => own || (typedAhead.current ?? ""))}
              maxLength={200}
              placeholder={`${title}…`}
              className="h-11 w-full border-b px-4 text-base outline-none pointer-coarse:text-[1rem] placeholder:text-soft"
            />
            <Menu.List
              label={title}
              className="max-h-[min(22rem,50dvh)] scroll-py-1.5 overflow-y-auto p-1.5"
            >
              {Object.entries(groups).map(
                ([heading, commands]) =>
                  commands.length > 0 && (
                    <Menu.Group
                      key={heading}
                      heading={
                        !picker && (
                          <span className="block px-2.5 py-1 text-soft text-xs">{heading}</span>
                        )
                      }
                    >
                      {[...commands.entries()].map(([place, command]) => (
                        <Menu.Item
                          key={`${place} ${command.label}`}
                          value={`${heading} ${place} ${command.label}`}
                          onSelect={() => choose(command)}
                          className="flex h-8 pointer-coarse:h-11 cursor-pointer items-center justify-between gap-3 rounded-md px-2.5 data-[selected=true]:bg-accent-wash data-[selected=true]:text-accent"
                        >
                          <bdi className="truncate">{command.label}</bdi>
                          {command.key && <Kbd keys={command.key} className="text-soft" />}
                        </Menu.Item>
                      ))}
                    </Menu.Group>
                  ),
              )}
            </Menu.List>
          </Menu>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
