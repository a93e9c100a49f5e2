"use client";

import type { AskedOption } from "@/lib/escalations/ask";
import { parseStored } from "@/lib/platform/json/parse";
import { stringifyJson } from "@/lib/platform/json/stringify";
import { shorten } from "@/lib/platform/text";
import { findLikelyIds, findVariables } from "@/lib/standing-answers/wording";
import { toggled } from "../answer/draft";
import { Button } from "../ui/button";
import { Checkbox, Field } from "../ui/form";
import { Prose } from "../value/text";
import { type FormState, listWordings, replaceAt, type Update, type Wording } from "./form-state";
import { MaxAmountField, TitleField, VariableToggles } from "./wording-fields";

function WordingRow({
  wording,
  onChange,
}: {
  wording: Wording;
  onChange: (change: Partial<Wording>) => void;
}) {
  const { text, used } = wording;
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
        <div className="ps-6">
          <VariableToggles wording={wording} onChange={onChange} />
        </div>
      )}
    </li>
  );
}

/** Amounts and other numbers stay as they are, until the person lets each one vary. */
function withEveryId({ text, varying }: Wording): Wording {
  const ids = findLikelyIds(text).map(({ start }) => start);
  const places = findVariables(text).flatMap(({ start }, place) =>
    ids.includes(start) || varying.includes(place) ? place : [],
  );
  return { text, used: true, varying: places };
}

function Wordings({ state, update }: { state: FormState; update: Update }) {
  const { wordings, newWording, title } = state;
  const add = (): void => update({ wordings: listWordings(state), newWording: "" });
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium">When asked</legend>
      <p className="text-soft text-xs">
        A question must match a ticked wording exactly, apart from letter case and spacing. Read
        each wording, because a similar one can mean the opposite.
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
      {[...wordings, { ...title, used: true }].some(
        (one) => !one.used || one.varying.length < withEveryId(one).varying.length,
      ) && (
        <Button
          small
          onClick={() =>
            update({
              wordings: wordings.map(withEveryId),
              title: { ...withEveryId(title), used: title.used },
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
          value={newWording}
          onChange={({ target }) => update({ newWording: target.value })}
          onKeyDown={({ key, nativeEvent }) => key === "Enter" && !nativeEvent.isComposing && add()}
          className="control"
        />
        <Button onClick={add}>Add</Button>
      </div>
    </fieldset>
  );
}

function describeOption({ description, preview, value }: Partial<AskedOption> = {}): string {
  const parts = [description, preview, value !== undefined && `Value: ${stringifyJson(value)}`];
  return shorten(parts.filter(Boolean).join(" · "), 300);
}

function Options({
  state: { options, multiSelect, selected, knownOptions, keepsOptions },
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
        hint="Type the option's label. The standing answer applies only when the agent offers that option."
        value={selected[0] ?? ""}
        onChange={({ target }) => update({ selected: target.value ? [target.value] : [] })}
      />
    );
  }
  const known = parseStored<AskedOption[]>(knownOptions);
  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="mb-1 font-medium">Choose</legend>
      {options.map((label) => (
        <Checkbox
          key={label}
          label={label}
          hint={describeOption(known.find((option) => option.label === label))}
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
      <div className="pt-2">
        <Checkbox
          label="Only among these options"
          hint="Otherwise the standing answer applies whenever the agent offers your choice and no option has a description."
          checked={keepsOptions}
          onChange={() => update({ keepsOptions: !keepsOptions })}
        />
      </div>
    </fieldset>
  );
}

export function QuestionFields({ state, update }: { state: FormState; update: Update }) {
  return (
    <>
      <Wordings state={state} update={update} />
      {!state.isReply && (
        <div className="grid gap-3 sm:grid-cols-[2fr_1fr]">
          <TitleField state={state} update={update} />
          <Field
            label="With the header"
            name="match.header"
            required={false}
            hint="Leave this blank to match only questions with no header."
            value={state.header}
            onChange={({ target }) => update({ header: target.value })}
          />
        </div>
      )}
      <MaxAmountField state={state} update={update} />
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
