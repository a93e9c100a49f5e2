"use client";

import { useState } from "react";
import { idsIn } from "@/lib/policy/wording";
import { toggled } from "../answer/draft";
import { Button } from "../ui/button";
import { Checkbox, Field } from "../ui/form";
import { Prose } from "../value/text";
import { type FormState, replaceAt, type Update, type Wording } from "./form-state";

function WordingRow({
  wording,
  onChange,
}: {
  wording: Wording;
  onChange: (change: Partial<Wording>) => void;
}) {
  const { text, used, anyIds } = wording;
  return (
    <li className="space-y-1 px-3 py-2">
      <label className="wrap-anywhere flex gap-2.5">
        <input
          type="checkbox"
          className="mt-0.5"
          checked={used}
          onChange={() => onChange({ used: !used })}
        />
        <span>
          <Prose text={text} />
        </span>
      </label>
      {used && (
        <div className="flex flex-wrap gap-1 ps-6 empty:hidden">
          {[...idsIn(text).entries()].map(([place, id]) => (
            <Button
              key={place}
              small
              aria-pressed={anyIds.includes(place)}
              onClick={() => onChange({ anyIds: toggled(anyIds, place) })}
            >
              Any id in place of {id}
            </Button>
          ))}
        </div>
      )}
    </li>
  );
}

function Wordings({ state: { wordings }, update }: { state: FormState; update: Update }) {
  const [typed, setTyped] = useState("");
  function add(): void {
    if (typed.trim())
      update({ wordings: [...wordings, { text: typed.trim(), used: true, anyIds: [] }] });
    setTyped("");
  }
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium">When asked</legend>
      <p className="text-soft text-xs">
        Only ticked wordings match, apart from letter case and spacing. Read each: one that is
        similar can mean the opposite.
      </p>
      <ul className="divide-y rounded-lg border empty:hidden">
        {[...wordings.entries()].map(([place, wording]) => (
          <WordingRow
            key={place}
            wording={wording}
            onChange={(change) => update({ wordings: replaceAt(wordings, place, change) })}
          />
        ))}
      </ul>
      {wordings.some(({ used, text, anyIds }) => !used || anyIds.length < idsIn(text).length) && (
        <Button
          small
          onClick={() =>
            update({
              wordings: wordings.map(({ text }) => ({
                text,
                used: true,
                anyIds: [...idsIn(text).keys()],
              })),
            })
          }
        >
          Use every wording, with any id
        </Button>
      )}
      <div className="flex gap-2">
        <input
          aria-label="Another wording"
          placeholder="Another wording"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={({ key, nativeEvent }) => key === "Enter" && !nativeEvent.isComposing && add()}
          className="control"
        />
        <Button onClick={add}>Add</Button>
      </div>
    </fieldset>
  );
}

function Options({
  state: { options, multiSelect, selected },
  update,
}: {
  state: FormState;
  update: Update;
}) {
  if (options.length === 0) {
    return (
      <Field
        label="Choose the option"
        name="option"
        required={false}
        hint="Its label. It answers only while that option is on offer."
        value={selected[0] ?? ""}
        onChange={({ target }) => update({ selected: target.value ? [target.value] : [] })}
      />
    );
  }
  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="mb-1 font-medium">Choose</legend>
      {options.map((label) => (
        <Checkbox
          key={label}
          label={label}
          checked={selected.includes(label)}
          onChange={() =>
            update({
              selected: toggled(
                multiSelect ? selected : selected.filter((one) => one === label),
                label,
              ),
            })
          }
        />
      ))}
      <p className="text-soft text-xs">It answers only while what you choose is on offer.</p>
    </fieldset>
  );
}

export function QuestionFields({ state, update }: { state: FormState; update: Update }) {
  return (
    <>
      <Wordings state={state} update={update} />
      {!state.isReply && <Options state={state} update={update} />}
      <Field label={state.isReply ? "Reply" : "In your own words"} name="text">
        {(control) => (
          <textarea
            {...control}
            rows={2}
            value={state.text}
            onChange={({ target }) => update({ text: target.value })}
            className="control block"
          />
        )}
      </Field>
    </>
  );
}
