import type { EmailLevel } from "../access/availability";
import { cachedUntilSettingsChange } from "../access/cache";
import { hasRole } from "../access/roles";
import type { Channel, Role } from "../generated/prisma/client";
import { db } from "../platform/db";

export interface Named {
  id: string;
  name: string;
}

export interface Colleague extends Named {
  email: string;
  role: Role;
  away: boolean;
  emailLevel: EmailLevel;
  teamIds: string[];
  isLinkedToSlack: boolean;
}

export interface ListedChannel
  extends Pick<Channel, "id" | "name" | "type" | "agentId" | "everything"> {
  /** Whether routing can name it. The mail server and one agent's own webhook are not shared. */
  isShared: boolean;
}

/** Everyone and everything that an escalation can be sent to. */
export interface Directory {
  members: Colleague[];
  teams: Named[];
  agents: Named[];
  channels: ListedChannel[];
  /** The channel through which members are told one by one. */
  mailServerId?: string;
  /** The Promptise runtime, which takes commands and no notices. */
  runtimeId?: string;
}

export async function readDirectory(organizationId: string): Promise<Directory> {
  const named = {
    where: { organizationId },
    select: { id: true, name: true },
    orderBy: { name: "asc" },
  } as const;
  const [memberships, teams, agents, channels] = await Promise.all([
    db().membership.findMany({
      where: { organizationId },
      include: { user: true, teams: true },
      orderBy: { user: { name: "asc" } },
    }),
    db().team.findMany(named),
    db().agent.findMany(named),
    db().channel.findMany({
      where: { organizationId, removedAt: null },
      select: { ...named.select, type: true, agentId: true, everything: true },
      orderBy: { id: "asc" },
    }),
  ]);
  const members = memberships.map(
    ({ user: { id, name, email }, role, away, emailLevel, teams: joined, slackUser }) => ({
      id,
      name,
      email,
      role,
      away,
      emailLevel: emailLevel as EmailLevel,
      teamIds: joined.map(({ teamId }) => teamId),
      isLinkedToSlack: slackUser !== null,
    }),
  );
  const mailServerId = channels.find(({ type }) => type === "email")?.id;
  const runtimeId = channels.find(({ type }) => type === "promptise")?.id;
  return {
    members,
    teams,
    agents,
    channels: channels
      .filter(({ id }) => id !== runtimeId)
      .map((channel) => ({
        ...channel,
        isShared: !channel.agentId && channel.id !== mailServerId,
      })),
    mailServerId,
    runtimeId,
  };
}

export const directoryOf = cachedUntilSettingsChange(readDirectory);

export function isAvailable({ away, role }: Colleague): boolean {
  return !away && hasRole(role, "operator");
}

/** A restricted escalation is for its team and for managers. */
export function isAdmitted(
  member: Pick<Colleague, "role" | "teamIds">,
  restrictedTo: string | null,
): boolean {
  return (
    restrictedTo === null ||
    hasRole(member.role, "manager") ||
    member.teamIds.includes(restrictedTo)
  );
}
