"use client";

import { type ReactNode, startTransition } from "react";
import type { Role } from "@/lib/generated/prisma/enums";
import type { ActionResult } from "@/lib/platform/action-result";
import { type Confirmation, Form } from "../ui/form";
import { Notice } from "../ui/notice";
import { Restricted } from "./restricted";
import type { Draft } from "./use-draft";
import { useSaved } from "./use-saved";

interface Props<Values> {
  draft: Draft<Values>;
  /** Sends the fields that were edited, together with the settings that the page shows. */
  save: (edits: Partial<Values>) => Promise<ActionResult<unknown>>;
  needs: Role;
  labels: Record<keyof Values, string>;
  /** Words for the stored values that are not plain text, such as ids. */
  descriptions?: Partial<Record<keyof Values, string>>;
  confirmation?: Confirmation;
  submit?: string;
  onSaved?: () => void;
  children: ReactNode;
}

function describeValue(value: unknown): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return Array.isArray(value) ? value.join(", ") : String(value ?? "");
}

/** Edits stored settings. If someone else changes them meanwhile, it says how and keeps the draft. */
export function SettingsForm<Values>({
  draft,
  save,
  needs,
  labels,
  descriptions,
  confirmation,
  submit = "Save",
  onSaved,
  children,
}: Props<Values>) {
  const saved = useSaved();
  const { base, edits, changedMeanwhile } = draft;
  function onDone(): void {
    // In one transition, the form stays busy until the page shows what is now stored.
    startTransition(() => {
      draft.markSaved(edits);
      saved();
      onSaved?.();
    });
  }
  return (
    <Restricted to={needs}>
      <Form action={() => save(edits)} submit={submit} confirmation={confirmation} onDone={onDone}>
        {children}
        {changedMeanwhile.length > 0 && (
          <Notice tone="caution" role="status">
            <p>
              These settings changed while you were editing. Your own edits are still in the form.
            </p>
            <ul>
              {changedMeanwhile.map((name) => (
                <li key={name}>
                  “{labels[name]}” is now{" "}
                  <b className="font-semibold">
                    {(descriptions?.[name] ?? describeValue(base[name])) || "blank"}
                  </b>
                  .
                </li>
              ))}
            </ul>
          </Notice>
        )}
      </Form>
    </Restricted>
  );
}
