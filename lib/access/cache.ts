import { subscribe } from "../platform/events/hub";

// Any change of access or settings empties the cache. This bounds a lost notification.
const CACHE_MS = 5000;

/** For what every request needs. Concurrent callers share one read, and failures are not kept. */
export function cachedUntilSettingsChange<Keys extends (string | undefined)[], Value>(
  read: (...keys: Keys) => Promise<Value>,
): (...keys: Keys) => Promise<Value> {
  const values = new Map<string, Promise<Value>>();
  subscribe("settings", () => values.clear());
  setInterval(() => values.clear(), CACHE_MS).unref();
  return (...keys) => {
    const entry = keys.join(" ");
    let value = values.get(entry);
    if (!value) {
      value = read(...keys);
      values.set(entry, value);
      value.catch(() => values.delete(entry));
    }
    return value;
  };
}
