const registry = globalThis as Record<symbol, unknown>;

/** One value a process. Modules load once per bundle (the server's and Next's), so state lives here. */
export function singleton<T>(name: string, create: () => T): () => T {
  const key = Symbol.for(`holdpoint.${name}`);
  return () => {
    registry[key] ??= create();
    return registry[key] as T;
  };
}
