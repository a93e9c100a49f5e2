import { type RefObject, useLayoutEffect, useRef } from "react";

export interface Command {
  label: string;
  /** As `keyOf` names it: "j", "1", "Escape" or "mod+Enter". */
  key?: string;
  /** Whether holding the key runs it again. Nothing that changes anything does. */
  repeats?: boolean;
  /** Leaves it out of the palette. */
  keyOnly?: boolean;
  run: () => void;
}

type Offered = (Command | false | null | undefined)[];

const sources = new Set<RefObject<Offered>>();

/** Offers commands to the keyboard and the palette for as long as the component is on screen. */
export function useCommands(commands: Offered): void {
  const latest = useRef(commands);
  useLayoutEffect(() => {
    latest.current = commands;
  });
  useLayoutEffect(() => {
    sources.add(latest);
    return () => void sources.delete(latest);
  }, []);
}

/** Those offered last come first, since they belong to what was opened last. */
export function offeredCommands(): Command[] {
  return [...sources].reverse().flatMap(({ current }) => current.filter((command) => !!command));
}
