"use client";

import {
  createContext,
  lazy,
  type ReactNode,
  Suspense,
  startTransition,
  use,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import { focusPane } from "./focus";
import { isTypingIn, keyOf, singleKeysAreOn } from "./keys";
import { type Command, offeredCommands, useCommands } from "./registry";

const loadPalette = () => import("./palette");
const Palette = lazy(loadPalette);
const KeyList = lazy(() => import("./key-list"));

/** A short list to pick from, by typing or by touch. */
export interface Picker {
  title: string;
  commands: Command[];
}

/** "coming" shows nothing yet, and keeps what is typed for the picker that follows. */
type Overlay = Picker | "palette" | "keys" | "coming";

// A second Ctrl-Enter so soon is a slip, and would send the next item's draft.
const DOUBLE_PRESS_MS = 400;

// Keys that follow one another this closely are one run of typing.
const TYPING_PAUSE_MS = 1500;

const Context = createContext<(overlay?: Overlay) => void>(() => {});

export function useOverlay(): (overlay?: Overlay) => void {
  return use(Context);
}

/** The one key listener, and the overlays that keys open. */
export function Keyboard({ children }: { children: ReactNode }) {
  const [overlay, setOverlay] = useState<Overlay>();
  // What is typed while an overlay's code loads is meant for it, and is no shortcut.
  const typedAhead = useRef<string>(undefined);
  const sentAt = useRef(Number.NEGATIVE_INFINITY);
  const typing = useRef<{ field: HTMLElement; at: number }>(undefined);
  const close = (): void => open(undefined);
  function open(next?: Overlay): void {
    typedAhead.current = next && (typedAhead.current ?? "");
    if (next) startTransition(() => setOverlay(next));
    else setOverlay(undefined);
  }
  useCommands([
    { label: "Search and commands", key: "mod+k", keyOnly: true, run: () => open("palette") },
    { label: "List the keys", key: "?", run: () => open("keys") },
  ]);

  /** The rest of a sentence whose field has gone from under it is no run of shortcuts. */
  function isStrayTyping({ target, timeStamp: at }: KeyboardEvent, key: string): boolean {
    const last = typing.current;
    const isOrphaned = !!last && !last.field.isConnected && at - last.at < TYPING_PAUSE_MS;
    const field = isTypingIn(target) ? target : isOrphaned && last.field;
    const isCommand = key === "Escape" || key === "Enter" || key.startsWith("mod+");
    typing.current = field && !isCommand ? { field, at } : undefined;
    return !isTypingIn(target) && typing.current !== undefined;
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey) loadPalette();
    const { target } = event;
    const key = keyOf(event);
    const isCovered = (target as Element).closest?.("[role=dialog], [role=menu]");
    if (isCovered || event.defaultPrevented) typing.current = undefined;
    if (!key || isCovered || event.defaultPrevented) return;
    if (isStrayTyping(event, key)) return;
    const isSlip = key === "mod+Enter" && event.timeStamp - sentAt.current < DOUBLE_PRESS_MS;
    if (!/Control|Meta/.test(key))
      sentAt.current = key === "mod+Enter" ? event.timeStamp : Number.NEGATIVE_INFINITY;
    if (isSlip) return;
    if (typedAhead.current !== undefined) {
      if (key === "Escape") close();
      if (key.length !== 1) return;
      event.preventDefault();
      typedAhead.current += event.key;
      return;
    }
    if (isTypingIn(target) && !key.startsWith("mod+")) {
      if (key !== "Escape") return;
      // A search field would also clear itself.
      event.preventDefault();
      return focusPane();
    }
    if (key.length === 1 && !singleKeysAreOn()) return;
    const command = offeredCommands().find((one) => one.key === key);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || command.repeats) command.run();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  return (
    <Context value={open}>
      {children}
      <Suspense>
        {overlay === "keys" && <KeyList onClose={close} />}
        {overlay && overlay !== "keys" && overlay !== "coming" && (
          <Palette
            picker={overlay === "palette" ? undefined : overlay}
            typedAhead={typedAhead}
            onClose={close}
          />
        )}
      </Suspense>
    </Context>
  );
}
