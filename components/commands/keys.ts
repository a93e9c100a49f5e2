// An input method's Enter confirms a word. Safari reports that only by this key code.
const COMPOSING = 229;
const TYPING = "textarea, select, input:not([type=radio], [type=checkbox])";
const SWITCH = "holdpoint.single-keys";

/** Names a key press, the same on any keyboard layout. Nothing while an input method composes. */
export function keyOf(event: KeyboardEvent): string | undefined {
  // Autofill sends key events without a key.
  if (event.isComposing || event.keyCode === COMPOSING || event.altKey || !event.key)
    return undefined;
  const [, kind, printed] = /^(Key|Digit)(.)$/.exec(event.code) ?? [];
  const isByPlace = kind === "Digit" ? !event.shiftKey : /^[^ -~]$/.test(event.key);
  const typed = printed && isByPlace ? printed : event.key;
  const key = typed.length === 1 ? typed.toLowerCase() : typed;
  return event.metaKey || event.ctrlKey ? `mod+${key}` : key;
}

export function isTypingIn(target: EventTarget | null): target is HTMLElement {
  return target instanceof HTMLElement && target.matches(TYPING);
}

// Speech input and some screen readers type letters, so keys without a modifier can be turned off.

export function singleKeysAreOn(): boolean {
  return localStorage.getItem(SWITCH) !== "off";
}

export function setSingleKeys(on: boolean): void {
  localStorage.setItem(SWITCH, on ? "on" : "off");
}
