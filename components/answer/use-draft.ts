import { useEffect, useMemo, useRef, useState } from "react";
import { useWorkspace } from "../shell/workspace";
import { type Draft, EMPTY_DRAFT } from "./draft";

const PREFIX = "holdpoint.draft.";
const KEPT_MS = 30 * 24 * 3600 * 1000;

interface Stored {
  draft: Draft;
  savedAt: number;
}

function load(key: string): Stored | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

function save(key: string, draft: Draft): void {
  try {
    if (draft === EMPTY_DRAFT) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify({ draft, savedAt: Date.now() }));
  } catch {
    // With storage full or forbidden, the draft still lasts while its item is open.
  }
}

function forgetOldDrafts(): void {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
    if (Date.now() - (load(key)?.savedAt ?? 0) > KEPT_MS) save(key, EMPTY_DRAFT);
  }
}

const keyOf = (personId: string, escalationId: string): string =>
  `${PREFIX}${personId}.${escalationId}`;

export function readDraft(personId: string, escalationId: string): Draft {
  return load(keyOf(personId, escalationId))?.draft ?? EMPTY_DRAFT;
}

export function discardDraft(personId: string, escalationId: string): void {
  save(keyOf(personId, escalationId), EMPTY_DRAFT);
}

export interface DraftState {
  draft: Draft;
  update: (change: (draft: Draft) => Partial<Draft>) => void;
  discard: () => void;
}

/** Kept in this browser for each person, so that it outlasts a reload or a sign-out. */
export function useDraft(escalationId: string): DraftState {
  const key = keyOf(useWorkspace().person.id, escalationId);
  const [draft, setDraft] = useState(() => load(key)?.draft ?? EMPTY_DRAFT);
  const latest = useRef(draft);

  useEffect(() => {
    if (load(key)) forgetOldDrafts();
  }, [key]);

  // These keep their identity, so that typing does not draw the evidence again.
  const actions = useMemo(() => {
    function replace(next: Draft): void {
      latest.current = next;
      setDraft(next);
      save(key, next);
    }
    const update: DraftState["update"] = (change) =>
      replace({ ...latest.current, ...change(latest.current) });
    return { update, discard: () => replace(EMPTY_DRAFT) };
  }, [key]);
  return { draft, ...actions };
}
