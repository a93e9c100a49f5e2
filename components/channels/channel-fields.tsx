"use client";

import clsx from "clsx";
import { useState } from "react";
import type { ChoicePart, FormPart, InputPart, TogglePart } from "@/lib/deliveries/channels/form";
import { useCounts } from "../live/queries";
import { CopyButton } from "../ui/copy";
import { Checkbox, Field } from "../ui/form";

interface PartProps<Part> {
  part: Part;
  /** Stored settings are never shown, so in an edit every field starts empty and may stay so. */
  isEditing: boolean;
}

function Input({ part: { kind, optional, ...field }, isEditing }: PartProps<InputPart>) {
  return (
    <Field
      {...field}
      type={kind === "secret" ? "password" : kind}
      autoComplete="off"
      required={!optional && !isEditing}
      {...(isEditing && { defaultValue: undefined, placeholder: "Unchanged" })}
    />
  );
}

function Choice({ part: { label, name, hint, options }, isEditing }: PartProps<ChoicePart>) {
  const offered = Object.entries(options).filter(([value]) => value || !isEditing);
  return (
    <Field label={label} name={name} hint={hint}>
      {(control) => (
        <select {...control}>
          {isEditing && <option value="">Unchanged</option>}
          {offered.map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

function Toggle({ part: { label, hint, on, off }, isEditing }: PartProps<TogglePart>) {
  const [isOn, setOn] = useState(false);
  return (
    <>
      <Checkbox label={label} hint={hint} checked={isOn} onChange={() => setOn(!isOn)} />
      <ChannelFields parts={isOn ? on : off} isEditing={isEditing} />
    </>
  );
}

function AgentChoice() {
  const { agents } = useCounts();
  return (
    <Field label="Carries" name="agent">
      {(control) => (
        <select {...control}>
          <option value="">The events of every escalation</option>
          {agents.map(({ name }) => (
            <option key={name} value={name}>
              Only {name}'s outcomes, for that agent to read
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

function Part({ part, isEditing }: PartProps<FormPart>) {
  switch (part.kind) {
    case "choice":
      return <Choice part={part} isEditing={isEditing} />;
    case "toggle":
      return <Toggle part={part} isEditing={isEditing} />;
    case "agent":
      return isEditing ? null : <AgentChoice />;
    case "copy":
      return (
        <p className="text-soft">
          {part.instruction} <CopyButton label={part.label} text={() => part.value} />
        </p>
      );
    case "pair": {
      const columns = part.inputs[1].kind === "number" ? "grid-cols-[1fr_7.5rem]" : "grid-cols-2";
      return (
        <div className={clsx("grid gap-3", columns)}>
          <ChannelFields parts={part.inputs} isEditing={isEditing} />
        </div>
      );
    }
    default:
      return <Input part={part} isEditing={isEditing} />;
  }
}

/** Draws the form that a channel describes. */
export function ChannelFields({ parts, isEditing }: { parts: FormPart[]; isEditing: boolean }) {
  // Keyed by name, so that an input on both sides of a toggle keeps what was typed, and no other does.
  return [...parts.entries()].map(([place, part]) => (
    <Part key={"name" in part ? part.name : place} part={part} isEditing={isEditing} />
  ));
}
