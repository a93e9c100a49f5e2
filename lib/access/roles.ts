import type { Role } from "../generated/prisma/enums";

/** Each role may do all that those before it may. */
export const ROLES = ["viewer", "operator", "manager", "admin"] as const satisfies Role[];

export function hasRole(role: Role, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}
