import { toggled } from "../answer/draft";
import { Button } from "./button";

interface Props<Value> {
  legend: string;
  options: { value: Value; label: string }[];
  chosen: Value[];
  onChange: (chosen: Value[]) => void;
}

/** Any number out of a few. */
export function Toggles<Value extends string>({ legend, options, chosen, onChange }: Props<Value>) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{legend}</legend>
      <div className="flex max-h-32 flex-wrap gap-1 overflow-y-auto p-0.5">
        {options.map(({ value, label }) => (
          <Button
            key={value}
            small
            aria-pressed={chosen.includes(value)}
            onClick={() => onChange(toggled(chosen, value))}
          >
            {label}
          </Button>
        ))}
        {options.length === 0 && <span className="text-soft text-xs">There are none yet.</span>}
      </div>
    </fieldset>
  );
}
