"use client";

import { useTransition } from "react";
import { toast } from "sonner";
import { draftCallAction } from "@/app/(console)/[org]/standing-answers/actions";
import { callAction } from "../live/call-action";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Checkbox, Field } from "../ui/form";
import { explainFailure } from "../ui/form-errors";
import { ArgumentRows } from "./argument-rows";
import { type FormState, pointerOf, type Update } from "./form-state";
import { MaxAmountField, TitleField } from "./wording-fields";

function ToolField({ state: { tool, agent }, update }: { state: FormState; update: Update }) {
  const { org } = useWorkspace();
  const [filling, startFilling] = useTransition();
  async function fill(): Promise<void> {
    const outcome = await callAction(() => draftCallAction(org, tool, agent));
    if (!outcome.ok) toast.error(explainFailure(outcome));
    else if (outcome.value.arguments.length === 0) toast("No call of this tool has had arguments.");
    else update(outcome.value);
  }
  return (
    <div className="space-y-2">
      <Field
        label="Tool"
        name="match.tool"
        value={tool}
        onChange={({ target }) => update({ tool: target.value })}
      />
      <Button small disabled={filling || !tool.trim()} onClick={() => startFilling(fill)}>
        Fill in from the calls that people approved
      </Button>
    </div>
  );
}

function DailyLimits({ state, update }: { state: FormState; update: Update }) {
  const paths = state.arguments.filter(({ op }) => op !== "absent").map(pointerOf);
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium">Daily limits</legend>
      <p className="text-soft text-xs">
        Once a limit is reached, calls go to a person until midnight UTC. Leave a field blank for no
        limit.
      </p>
      <div className="grid gap-3 sm:grid-cols-3">
        <Field
          label="Calls a day"
          name="perDay"
          inputMode="numeric"
          required={false}
          value={state.perDay}
          onChange={({ target }) => update({ perDay: target.value })}
        />
        <Field label="Add up" name="sumPerDay.path">
          {(control) => (
            <select
              {...control}
              value={state.sumPath}
              onChange={({ target }) => update({ sumPath: target.value })}
            >
              <option value="">Nothing</option>
              {[...new Set([...paths, state.sumPath])].filter(Boolean).map((path) => (
                <option key={path}>{path}</option>
              ))}
            </select>
          )}
        </Field>
        <Field
          label="Total a day"
          name="sumPerDay.value"
          inputMode="decimal"
          required={false}
          value={state.sumValue}
          onChange={({ target }) => update({ sumValue: target.value })}
        />
      </div>
      <Checkbox
        label="Approve an identical call more than once a day"
        hint="Leave this off for anything that must not happen twice, such as a refund."
        checked={state.repeatable}
        onChange={() => update({ repeatable: !state.repeatable })}
      />
    </fieldset>
  );
}

function CallTitle({ state, update }: { state: FormState; update: Update }) {
  const { title } = state;
  return (
    <>
      <Checkbox
        label="The call may have any title"
        checked={!title.used}
        onChange={() => update({ title: { ...title, used: !title.used } })}
      />
      {title.used && <TitleField state={state} update={update} />}
      <MaxAmountField state={state} update={update} />
    </>
  );
}

export function CallFields({ state, update }: { state: FormState; update: Update }) {
  return (
    <>
      <ToolField state={state} update={update} />
      <ArgumentRows state={state} update={update} />
      {state.verdict !== "reject" && <CallTitle state={state} update={update} />}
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
          name="answer.note"
          required={false}
          value={state.note}
          onChange={({ target }) => update({ note: target.value })}
        />
      </div>
      {state.verdict !== "reject" && <DailyLimits state={state} update={update} />}
    </>
  );
}
