import type { Agent, Organization, Role } from "../generated/prisma/client";
import { Problem } from "../platform/errors";
import { hasRole } from "./roles";

export interface Person {
  type: "user";
  id: string;
  name: string;
  email: string;
}

export interface MemberActor extends Person {
  organization: Organization;
  role: Role;
  teamIds: string[];
}

export interface AgentActor extends Agent {
  type: "agent";
  organization: Organization;
  /** Test keys and live keys see nothing of each other's escalations. */
  test: boolean;
  /** Named by a fleet key, and so not proven to be this agent. */
  fleet: boolean;
}

/** Whoever can run the command line already holds the database. */
export interface CommandLineActor {
  type: "system";
  id: null;
  name: string;
  organization: Organization;
  role: "admin";
}

export type Actor = MemberActor | AgentActor;
export type Administrator = MemberActor | CommandLineActor;

export function requireRole<Someone extends Actor | Administrator>(
  actor: Someone,
  needed: Role,
): asserts actor is Exclude<Someone, AgentActor> {
  if (actor.type === "agent") {
    throw new Problem("forbidden", "Only a member can do this. An agent's key cannot.");
  }
  if (!hasRole(actor.role, needed)) {
    throw new Problem("forbidden", `This needs the ${needed} role, and yours is ${actor.role}.`);
  }
}

export function requireAgent(actor: Actor): asserts actor is AgentActor {
  if (actor.type !== "agent") {
    throw new Problem("forbidden", "Only an agent can do this. Use the agent's key.");
  }
}
