export const PANE_ID = "pane";

/** Where the focus goes when what held it is gone or left, so that it never falls to the page. */
export function focusPane(): void {
  (document.getElementById(PANE_ID) ?? document.querySelector("main"))?.focus();
}
