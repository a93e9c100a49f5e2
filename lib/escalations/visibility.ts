import type { Actor, AgentActor } from "../access/actor";
import { hasRole } from "../access/roles";
import { type Escalation, Prisma } from "../generated/prisma/client";
import { Problem } from "../platform/errors";
import { isAdmitted } from "../settings/directory";

const { sql } = Prisma;

/** A fleet key acts for many agents, and a test key sees no live work, so neither is asked. */
function mayBeSpecialist({ fleet, test }: AgentActor): boolean {
  return !fleet && !test;
}

export function raisedBy(agent: AgentActor): Prisma.Sql {
  return sql`e."agentId" = ${agent.id}::uuid AND e.test = ${agent.test}`;
}

/** Who may see an escalation, for a query. A property test holds it equal to `maySee`. */
export function visibleTo(actor: Actor): Prisma.Sql {
  if (actor.type === "agent") {
    if (!mayBeSpecialist(actor)) return raisedBy(actor);
    return sql`(${raisedBy(actor)} OR (e."specialistId" = ${actor.id}::uuid AND e."assigneeType" = 'agent' AND NOT e.test))`;
  }
  const inOrganization = sql`e."organizationId" = ${actor.organization.id}::uuid`;
  if (hasRole(actor.role, "manager")) return inOrganization;
  return sql`${inOrganization} AND (e."restrictedTo" IS NULL OR e."restrictedTo" = ANY(${actor.teamIds}::uuid[]))`;
}

/** Who may see an escalation that has already been read. */
export function maySee(actor: Actor, row: Escalation): boolean {
  if (actor.type === "agent") {
    if (row.test !== actor.test) return false;
    const isAsked = row.specialistId === actor.id && row.assigneeType === "agent";
    return row.agentId === actor.id || (mayBeSpecialist(actor) && isAsked);
  }
  return row.organizationId === actor.organization.id && isAdmitted(actor, row.restrictedTo);
}

/** What the actor may not see is refused as if it did not exist. */
export function requireVisible<Found extends Escalation>(actor: Actor, row?: Found): Found {
  if (row && maySee(actor, row)) return row;
  throw new Problem("not_found", "You have no escalation with that id.");
}
