"use client";

import { X } from "lucide-react";
import { OPERATOR_WORDS } from "@/lib/standing-answers/conditions";
import { Button, IconButton } from "../ui/button";
import { Checkbox, FieldNote } from "../ui/form";
import {
  type ArgumentLine,
  type FormState,
  isCondition,
  pointerOf,
  replaceAt,
  type Update,
} from "./form-state";

interface RowProps {
  row: ArgumentLine;
  /** Its place among the rows that are conditions, by which the server names it. */
  conditionIndex: number;
  /** Whether an argument that has no condition keeps the rule from matching. */
  isStrict: boolean;
  onChange: (change: Partial<ArgumentLine>) => void;
  onRemove: () => void;
}

function Row({ row, conditionIndex, isStrict, onChange, onRemove }: RowProps) {
  const { path, op, value, optional = false, dotsNest } = row;
  const looksNested = /\.|\[\d+\]/.test(path);
  const choices = {
    ...OPERATOR_WORDS,
    free: "may be anything",
    ...(isStrict && { absent: "must be left out" }),
  };
  return (
    <li className="flex items-start gap-1.5 px-2 py-2">
      <div className="grid min-w-0 flex-1 grid-cols-[1fr_auto] items-center gap-1.5 sm:grid-cols-[1fr_auto_1fr_5.5rem]">
        <input
          aria-label="Argument"
          placeholder="All the arguments"
          value={path}
          onChange={({ target }) =>
            onChange({ path: target.value, dotsNest: !looksNested || dotsNest })
          }
          className="control font-mono text-xs"
        />
        <select
          aria-label={`Comparison for ${path}`}
          value={op in choices ? op : "free"}
          onChange={({ target }) => onChange({ op: target.value })}
          className="control"
        >
          {Object.entries(choices).map(([name, words]) => (
            <option key={name} value={name}>
              {words}
            </option>
          ))}
        </select>
        {isCondition(row) && (
          <>
            <input
              aria-label={`Value for ${path}`}
              value={value}
              onChange={({ target }) => onChange({ value: target.value })}
              className="control font-mono text-xs"
            />
            <label className="flex items-center gap-1.5 text-soft text-xs">
              <input
                type="checkbox"
                checked={optional}
                onChange={() => onChange({ optional: !optional })}
              />
              or left out
            </label>
            <div className="col-span-full -mt-1.5">
              <FieldNote name={`match.where[${conditionIndex}]`} />
            </div>
          </>
        )}
        {looksNested && (
          <label className="col-span-full flex items-center gap-1.5 text-soft text-xs">
            <input
              type="checkbox"
              checked={!!dotsNest}
              onChange={() => onChange({ dotsNest: !dotsNest })}
            />
            Read this as the nested argument {pointerOf({ ...row, dotsNest: true })}
          </label>
        )}
      </div>
      <IconButton icon={X} label={`Remove the line for ${path}`} onClick={onRemove} />
    </li>
  );
}

export function ArgumentRows({ state, update }: { state: FormState; update: Update }) {
  const { arguments: rows, freesOthers } = state;
  const refuses = state.verdict === "reject";
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium">Only where</legend>
      <p className="text-soft text-xs">
        {refuses
          ? "The standing answer rejects every call that meets these conditions, whatever other arguments the call has."
          : "A call with an argument that is not listed goes to a person. If you set only an upper limit, the lower limit is 0."}
      </p>
      <ul className="divide-y rounded-lg border empty:hidden">
        {[...rows.entries()].map(([place, row]) => (
          <Row
            key={place}
            row={row}
            conditionIndex={rows.slice(0, place).filter(isCondition).length}
            isStrict={!refuses && !freesOthers}
            onChange={(change) => update({ arguments: replaceAt(rows, place, change) })}
            onRemove={() => update({ arguments: rows.toSpliced(place, 1) })}
          />
        ))}
      </ul>
      <Button
        small
        onClick={() => update({ arguments: [...rows, { path: "/", op: "eq", value: "" }] })}
      >
        Add an argument
      </Button>
      {!refuses && (
        <Checkbox
          label="Any other argument may be anything"
          hint="That includes the call's context, and arguments that the tool gains later."
          checked={freesOthers}
          onChange={() => update({ freesOthers: !freesOthers })}
        />
      )}
    </fieldset>
  );
}
