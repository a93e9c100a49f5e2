"use client";

import { useId, useMemo } from "react";
import type { Action } from "@/lib/escalations/schema/request";
import { prettyJson, stringifyJson } from "@/lib/platform/json/stringify";
import { formatPath, isJsonNumber } from "@/lib/platform/json/value";
import { focusPane } from "../commands/focus";
import { Button } from "../ui/button";
import { ChangesPanel } from "../value/changes-panel";
import { ExactText } from "../value/text";
import {
  type Edit,
  editedValue,
  fieldName,
  fitsInFields,
  type Leaf,
  leavesOf,
  orReason,
  parseArguments,
} from "./edit";
import type { AnswerState } from "./use-answer";

function typeOf({ value }: Leaf): string {
  if (typeof value === "string") return "text";
  if (typeof value === "boolean") return "";
  return isJsonNumber(value) ? "number" : "JSON";
}

function LeafField({
  leaf,
  typed,
  onChange,
}: {
  leaf: Leaf;
  typed?: string;
  onChange: (typed: string) => void;
}) {
  const id = useId();
  const { path, value } = leaf;
  const original = typeof value === "string" ? value : stringifyJson(value);
  const control = {
    id,
    value: typed ?? original,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
    className: `control block font-mono text-xs ${typed !== undefined && typed !== original ? "border-accent bg-accent-wash" : ""}`,
  };
  return (
    <>
      <span className="wrap-anywhere text-soft @md:pt-1">
        <label htmlFor={id} className="text-ink">
          <ExactText text={formatPath(path)} />
        </label>{" "}
        <span className="text-xs">{typeOf(leaf)}</span>
      </span>
      {typeof value === "boolean" ? (
        <select {...control}>
          <option>true</option>
          <option>false</option>
        </select>
      ) : (
        <textarea
          {...control}
          rows={1}
          spellCheck={false}
          autoCapitalize="off"
          className={`${control.className} field-sizing-content wrap-anywhere max-h-96 resize-none`}
        />
      )}
    </>
  );
}

function Fields({ edit, onChange }: { edit: Edit; onChange: (edit: Edit) => void }) {
  const leaves = useMemo(() => leavesOf(parseArguments(edit.json)), [edit.json]);
  return (
    <div className="grid items-start gap-x-4 gap-y-1.5 @md:grid-cols-[fit-content(45%)_minmax(0,1fr)]">
      {leaves.map((leaf) => {
        const name = fieldName(leaf.path);
        return (
          <LeafField
            key={name}
            leaf={leaf}
            typed={edit.fields[name]}
            onChange={(typed) => onChange({ ...edit, fields: { ...edit.fields, [name]: typed } })}
          />
        );
      })}
    </div>
  );
}

function ReviewStep({ action, edit }: { action: Action; edit: Edit }) {
  const after = useMemo(() => editedValue(edit), [edit]);
  return (
    <ChangesPanel
      label={`Your changes to ${action.tool}`}
      before={action.arguments}
      after={after}
    />
  );
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
  // On a phone, the keyboard would cover what has just appeared.
  const field = matchMedia("(pointer: fine)").matches && element?.querySelector("textarea");
  if (field) field.focus({ preventScroll: true });
  else if (element) focusPane();
}

export function Editor({
  action,
  edit,
  answer,
}: {
  action: Action;
  edit: Edit;
  answer: AnswerState;
}) {
  const setEdit = (next: Edit): void => answer.update(() => ({ edit: next }));

  function switchMode(): void {
    const edited = orReason(() => editedValue(edit));
    const step = edit.step === "json" ? "fields" : "json";
    if ("reason" in edited) {
      answer.refuse(edited.reason);
    } else if (step === "fields" && !fitsInFields(edited.value)) {
      answer.refuse("These arguments can only be edited as JSON.");
    } else {
      setEdit({ json: prettyJson(edited.value), fields: {}, step });
    }
  }

  if (edit.step === "review") {
    return (
      <div key="review" ref={bringIntoView} className="scroll-my-4">
        <ReviewStep action={action} edit={edit} />
      </div>
    );
  }
  return (
    <section
      ref={bringIntoView}
      aria-label="Edit the call"
      className="scroll-my-4 rounded-lg border border-accent bg-inset"
    >
      <div className="flex items-center justify-between border-b py-1 ps-3 pe-1 text-soft text-xs">
        <span className="wrap-anywhere">
          Editing{" "}
          <code className="ms-1 font-medium font-mono text-ink text-sm">
            <ExactText text={action.tool} />
          </code>
        </span>
        <Button variant="quiet" small aria-pressed={edit.step === "json"} onClick={switchMode}>
          Edit as JSON
        </Button>
      </div>
      <div className="p-3">
        {edit.step === "fields" ? (
          <Fields edit={edit} onChange={setEdit} />
        ) : (
          <textarea
            aria-label="Arguments as JSON"
            rows={16}
            spellCheck={false}
            autoCapitalize="off"
            value={edit.json}
            onChange={({ target }) => setEdit({ ...edit, json: target.value })}
            className="control block font-mono text-xs"
          />
        )}
      </div>
    </section>
  );
}
