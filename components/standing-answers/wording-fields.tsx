"use client";

import { ANY_AMOUNT, findVariables } from "@/lib/standing-answers/wording";
import { toggled } from "../answer/draft";
import { Button } from "../ui/button";
import { Field } from "../ui/form";
import {
  type FormState,
  largestVaryingAmount,
  listWordings,
  type Update,
  type Wording,
} from "./form-state";

export function VariableToggles({
  wording: { text, varying },
  onChange,
}: {
  wording: Wording;
  onChange: (change: Partial<Wording>) => void;
}) {
  return (
    <div className="flex flex-wrap gap-1 empty:hidden">
      {[...findVariables(text).entries()].map(([place, { role, written }]) => (
        <Button
          key={place}
          small
          aria-pressed={varying.includes(place)}
          onClick={() => onChange({ varying: toggled(varying, place) })}
        >
          {role === "amount" ? "Other amounts" : "Any id"} in place of {written}
        </Button>
      ))}
    </div>
  );
}

export function TitleField({ state: { title }, update }: { state: FormState; update: Update }) {
  return (
    <div className="space-y-1">
      <Field
        label="Under the title"
        name="match.title"
        required={false}
        hint="Leave this blank to match only when the agent wrote no title."
        value={title.text}
        onChange={({ target }) => update({ title: { ...title, text: target.value, varying: [] } })}
      />
      <VariableToggles
        wording={title}
        onChange={(change) => update({ title: { ...title, ...change } })}
      />
    </div>
  );
}

export function MaxAmountField({ state, update }: { state: FormState; update: Update }) {
  const largest = largestVaryingAmount(state);
  const isTyped = [state.title, ...listWordings(state)].some(({ text }) =>
    text.includes(ANY_AMOUNT),
  );
  if (largest === undefined && !isTyped && !state.maxAmount) return null;
  return (
    <Field
      label="Amounts up to"
      name="match.maxAmount"
      inputMode="decimal"
      required={false}
      placeholder={largest?.toString()}
      hint="Amounts from 0 to this limit match, in the currency that the wording names. A larger amount goes to a person."
      value={state.maxAmount}
      onChange={({ target }) => update({ maxAmount: target.value })}
    />
  );
}
