import type { Prisma } from "../generated/prisma/client";

/** A JSON merge patch, one level deep. */
export function mergePatch(stored: unknown, patch: object = {}): Prisma.InputJsonObject {
  const entries = Object.entries({ ...(stored as object), ...patch });
  return Object.fromEntries(
    entries.filter(([, value]) => value !== null),
  ) as Prisma.InputJsonObject;
}
