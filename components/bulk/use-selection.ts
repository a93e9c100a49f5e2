import { useCallback, useRef, useState } from "react";
import { MOST_AT_ONCE } from "@/lib/escalations/vocabulary";

export interface Selection {
  ids: string[];
  /** With `range`, also all between it and the one picked before. */
  toggle: (id: string, range?: boolean) => void;
  set: (ids: string[]) => void;
}

/** Only what is listed counts as selected, so a filter or a colleague's answer narrows it. */
export function useSelection(listed: string[]): Selection {
  const [picked, setPicked] = useState<string[]>([]);
  const order = useRef(listed);
  order.current = listed;
  const toggle = useCallback((id: string, range = false) => {
    setPicked((before) => {
      const ids = before.filter((one) => order.current.includes(one));
      if (ids.includes(id)) return ids.filter((one) => one !== id);
      const ends = [id, (range && ids.at(-1)) || id].map((one) => order.current.indexOf(one));
      const between = order.current.slice(Math.min(...ends), Math.max(...ends) + 1);
      return [...new Set([...ids, ...between])].slice(0, MOST_AT_ONCE);
    });
  }, []);
  return {
    ids: picked.filter((id) => listed.includes(id)),
    toggle,
    set: (ids) => setPicked(ids.slice(0, MOST_AT_ONCE)),
  };
}
