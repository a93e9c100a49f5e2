"use client";

import { type ChangeEvent, useState } from "react";
import { isSameValue } from "@/lib/platform/input/rebase";
import { Field, type FieldProps } from "../ui/form";

interface Props extends Pick<FieldProps, "label" | "name" | "hint" | "placeholder"> {
  items: readonly string[];
  onChange: (items: string[]) => void;
  /** What may stand between items as they are typed. */
  separator: RegExp;
  /** One line with commas, in place of a line for each item. */
  inline?: boolean;
}

/** A list of names, edited as text. */
export function ListField({ items, onChange, separator, inline, placeholder, ...field }: Props) {
  const [typed, setTyped] = useState<string>();
  const split = (text: string): string[] =>
    text
      .split(separator)
      .map((item) => item.trim())
      .filter(Boolean);
  // The text stays as it was typed for as long as it means this list.
  const isCurrent = typed !== undefined && isSameValue(split(typed), items);
  const input = {
    value: isCurrent ? typed : items.join(inline ? ", " : "\n"),
    placeholder,
    spellCheck: false,
    onChange({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void {
      setTyped(target.value);
      onChange(split(target.value));
    },
  };
  return (
    <Field {...field}>
      {(control) =>
        inline ? (
          <input {...control} {...input} />
        ) : (
          <textarea {...control} {...input} rows={3} className="control block font-mono text-xs" />
        )
      }
    </Field>
  );
}
