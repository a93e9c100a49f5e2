import { type ChangeEvent, useState } from "react";
import { isNameList, isSameValue, rebaseList } from "@/lib/platform/input/rebase";

type Name<Values> = keyof Values & string;

interface State<Values> {
  /** The stored values that were last taken in. */
  received: Values;
  /** What the edits are made on: the stored values, with whatever this form has saved since. */
  base: Values;
  edits: Partial<Values>;
  /** The fields that someone else changed while there were edits. */
  changedMeanwhile: Name<Values>[];
}

export interface Draft<Values> extends Omit<State<Values>, "received"> {
  values: Values;
  update: (change: Partial<Values>) => void;
  markSaved: (saved: Partial<Values>) => void;
  /** The props of an input that edits one of the values as text. */
  bind: (name: Name<Values>) => {
    value: string;
    onChange: (event: ChangeEvent<HTMLInputElement>) => void;
  };
}

function findDifferences<Values>(values: Partial<Values>, base: Partial<Values>): Partial<Values> {
  return Object.fromEntries(
    Object.entries(values).filter(
      ([name, value]) => !isSameValue(value, base[name as Name<Values>]),
    ),
  ) as Partial<Values>;
}

function rebaseDraft<Values>({ base, edits }: State<Values>, stored: Values): State<Values> {
  const rebased = Object.entries(edits).map(([name, edit]) => {
    const [seen, current] = [base[name as Name<Values>], stored[name as Name<Values>]];
    const isList = isNameList(edit) && isNameList(seen) && isNameList(current);
    return [name, isList ? rebaseList(edit, seen, current) : edit];
  });
  const kept = findDifferences<Values>(Object.fromEntries(rebased), stored);
  const changed = Object.keys(kept).length > 0 ? findDifferences<Values>(stored, base) : {};
  const changedMeanwhile = Object.keys(changed) as Name<Values>[];
  return { received: stored, base: stored, edits: kept, changedMeanwhile };
}

/** A person's edits to stored settings. Fields that they have not touched follow what is stored. */
export function useDraft<Values extends object>(stored: Values): Draft<Values> {
  const [state, setState] = useState<State<Values>>({
    received: stored,
    base: stored,
    edits: {},
    changedMeanwhile: [],
  });
  if (!isSameValue(stored, state.received)) setState(rebaseDraft(state, stored));
  const values = { ...state.base, ...state.edits };

  function update(change: Partial<Values>): void {
    setState((old) => ({ ...old, edits: findDifferences({ ...old.edits, ...change }, old.base) }));
  }
  function markSaved(saved: Partial<Values>): void {
    setState((old) => {
      const base = { ...old.base, ...saved };
      return { ...old, base, edits: findDifferences(old.edits, base), changedMeanwhile: [] };
    });
  }
  const bind: Draft<Values>["bind"] = (name) => ({
    value: String(values[name]),
    onChange: ({ target }) => update({ [name]: target.value } as Partial<Values>),
  });
  return { ...state, values, update, markSaved, bind };
}

/** Turns the text of number fields into a change, in which a blank field is null. */
export function parseNumbers(
  edits: Partial<Record<string, string>>,
  unitSize = 1,
): Record<string, number | null> {
  return Object.fromEntries(
    Object.entries(edits).map(([name, text]) => [name, text ? Number(text) * unitSize : null]),
  );
}

/** The text of a number field for each name, which is blank where there is no number. */
export function formatNumbers<Key extends string>(
  names: readonly Key[],
  numbers: Partial<Record<Key, number>>,
  unitSize = 1,
): Record<Key, string> {
  const texts = names.map((name) => {
    const number = numbers[name];
    return [name, number === undefined ? "" : String(number / unitSize)];
  });
  return Object.fromEntries(texts);
}
