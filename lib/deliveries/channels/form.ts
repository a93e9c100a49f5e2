// How a channel describes its form. This is plain data, so that a page can hand it to the browser.

interface Labelled {
  /** The setting that it fills in. */
  name: string;
  label: string;
  hint?: string;
}

export interface InputPart extends Labelled {
  kind: "text" | "url" | "email" | "number" | "secret";
  optional?: boolean;
  placeholder?: string;
  defaultValue?: string;
}

export interface ChoicePart extends Labelled {
  kind: "choice";
  /** Labels by value. An empty value leaves the setting to its default. */
  options: Record<string, string>;
}

/** A checkbox that stores nothing, and chooses which parts are shown. */
export interface TogglePart {
  kind: "toggle";
  label: string;
  hint?: string;
  on: FormPart[];
  off: FormPart[];
}

export type FormPart =
  | InputPart
  | ChoicePart
  | TogglePart
  /** Two inputs side by side. */
  | { kind: "pair"; inputs: [InputPart, InputPart] }
  /** An instruction, with a button that copies `value`. */
  | { kind: "copy"; instruction: string; label: string; value: string }
  /** Lets a new channel carry only one agent's outcomes. It fills in the setting `agent`. */
  | { kind: "agent" };

export interface ChannelForm {
  label: string;
  parts: FormPart[];
}
