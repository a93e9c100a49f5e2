"use client";

import { X } from "lucide-react";
import { type Condition, describeCondition, OPERATOR_WORDS } from "@/lib/policy/conditions";
import { Button, IconButton } from "../ui/button";
import { Field } from "../ui/form";
import { conditionsOf, type FormState, replaceAt, type Update } from "./form-state";

function Conditions({ state, update }: { state: FormState; update: Update }) {
  const { conditions } = state;
  const change = (place: number, part: Partial<FormState["conditions"][number]>): void =>
    update({ conditions: replaceAt(conditions, place, part) });
  const reading = (conditionsOf(state) as Condition[]).map(describeCondition).join(", and ");
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-1 font-medium">Only where</legend>
      {[...conditions.entries()].map(([place, { path, op, value }]) => (
        <div
          key={place}
          className="grid grid-cols-[1fr_auto] items-center gap-1.5 sm:grid-cols-[1fr_auto_1fr_auto]"
        >
          <input
            aria-label="Argument"
            placeholder="/amount"
            value={path}
            onChange={({ target }) => change(place, { path: target.value })}
            className="control font-mono text-xs"
          />
          <select
            aria-label="Comparison"
            value={op}
            onChange={({ target }) => change(place, { op: target.value })}
            className="control"
          >
            {Object.entries(OPERATOR_WORDS).map(([name, words]) => (
              <option key={name} value={name}>
                {words}
              </option>
            ))}
          </select>
          <input
            aria-label="Value"
            value={value}
            onChange={({ target }) => change(place, { value: target.value })}
            className="control font-mono text-xs"
          />
          <IconButton
            icon={X}
            label={`Remove the condition on ${path}`}
            onClick={() => update({ conditions: conditions.toSpliced(place, 1) })}
          />
        </div>
      ))}
      <Button
        small
        onClick={() => update({ conditions: [...conditions, { path: "/", op: "eq", value: "" }] })}
      >
        Add a condition
      </Button>
      <p className="wrap-anywhere text-soft text-xs">
        {reading
          ? `Reads as: ${reading}. Any other argument can be anything.`
          : "With no condition, it matches every call of this tool."}
      </p>
    </fieldset>
  );
}

export function CallFields({ state, update }: { state: FormState; update: Update }) {
  return (
    <>
      <Field
        label="Tool"
        name="tool"
        value={state.tool}
        onChange={({ target }) => update({ tool: target.value })}
      />
      <Conditions state={state} update={update} />
      <div className="grid gap-3 sm:grid-cols-[10rem_1fr]">
        <Field label="Then" name="verdict">
          {(control) => (
            <select
              {...control}
              value={state.verdict}
              onChange={({ target }) => update({ verdict: target.value })}
            >
              <option value="">Choose…</option>
              <option value="approve">Approve</option>
              <option value="reject">Reject</option>
            </select>
          )}
        </Field>
        <Field
          label="Note for the agent"
          name="note"
          required={false}
          value={state.note}
          onChange={({ target }) => update({ note: target.value })}
        />
      </div>
    </>
  );
}
