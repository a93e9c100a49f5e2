import { useSyncExternalStore } from "react";
import { isTypingIn } from "../commands/keys";

function subscribe(listener: () => void): () => void {
  // While the focus moves from one field to the next, it is briefly on neither.
  const onLeave = (): void => void setTimeout(listener);
  document.addEventListener("focusin", listener);
  document.addEventListener("focusout", onLeave);
  return () => {
    document.removeEventListener("focusin", listener);
    document.removeEventListener("focusout", onLeave);
  };
}

function isTypingInPane(): boolean {
  const { activeElement } = document;
  return isTypingIn(activeElement) && activeElement.closest("article") !== null;
}

export function useIsTypingInPane(): boolean {
  return useSyncExternalStore(subscribe, isTypingInPane, () => false);
}
