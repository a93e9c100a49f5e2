import type { MouseEvent } from "react";

/** Ignores the second click of a double click, which would land on whatever the first moved under it. */
export function onFirstClick(handle: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail <= 1) handle();
  };
}
