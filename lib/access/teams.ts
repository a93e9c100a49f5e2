import { z } from "zod";
import { db, type Transaction } from "../platform/db";
import { invalid, Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import { listChanges } from "../platform/history-changes";
import { newId } from "../platform/ids";
import { parseInput } from "../platform/input/parse";
import { parseChange, type Seen } from "../platform/input/rebase";
import { sameWords } from "../platform/text";
import { type MemberActor, requireRole } from "./actor";
import { displayNameField, idField } from "./fields";
import { lockOrganization } from "./organizations";

const newTeam = z.object({ name: displayNameField, members: z.array(idField).max(1000) });

function noSuchTeam(): Problem {
  return new Problem("not_found", "There is no such team.");
}

type Team = z.output<typeof newTeam>;

async function readChangedTeam(
  transaction: Transaction,
  where: { id: string; organizationId: string },
  input: unknown,
  seen?: Seen,
): Promise<Team> {
  const team = await transaction.team.findFirst({ where, include: { members: true } });
  if (!team) throw noSuchTeam();
  const stored = { name: team.name, members: team.members.map(({ userId }) => userId) };
  const change = parseChange(newTeam.partial(), input, { seen, stored });
  return { name: change.name ?? stored.name, members: change.members ?? stored.members };
}

async function describeTeam(transaction: Transaction, id: string): Promise<Partial<Team>> {
  const team = await transaction.team.findUnique({ where: { id } });
  if (!team) return {};
  const users = await transaction.user.findMany({
    where: { memberships: { some: { teams: { some: { teamId: id } } } } },
    orderBy: { email: "asc" },
  });
  return { name: team.name, members: users.map(({ email }) => email) };
}

/** Without an id, makes a new team. With one, fields left out stay as they are. Returns its id. */
export async function saveTeam(actor: MemberActor, input: unknown, seen?: Seen): Promise<string> {
  requireRole(actor, "manager");
  const { id: given } = parseInput(z.object({ id: idField.optional() }), input);
  const organizationId = actor.organization.id;
  const id = given ?? newId();
  await db().$transaction(async (transaction) => {
    await lockOrganization(transaction, organizationId);
    const { name, members } = given
      ? await readChangedTeam(transaction, { id, organizationId }, input, seen)
      : parseInput(newTeam, input);
    const teams = await transaction.team.findMany({ where: { organizationId } });
    if (teams.some((team) => team.id !== id && sameWords(team.name, name))) {
      throw invalid("name", "Another team has that name.");
    }
    const before = await describeTeam(transaction, id);
    await transaction.team.upsert({
      where: { id },
      create: { id, organizationId, name },
      update: { name },
    });
    const inside = await transaction.membership.findMany({
      where: { organizationId, userId: { in: members } },
    });
    await transaction.teamMember.deleteMany({ where: { teamId: id } });
    await transaction.teamMember.createMany({
      data: inside.map(({ userId }) => ({ teamId: id, organizationId, userId })),
    });
    const changes = listChanges(before, await describeTeam(transaction, id));
    await recordHistory(transaction, actor, "team_saved", {
      detail: { id, name, members, changes },
    });
  });
  publish("settings");
  return id;
}

/** What was restricted to it stays with the managers. */
export async function removeTeam(actor: MemberActor, teamId: unknown): Promise<void> {
  requireRole(actor, "manager");
  const id = parseInput(idField, teamId);
  await db().$transaction(async (transaction) => {
    const team = await describeTeam(transaction, id);
    const { count } = await transaction.team.deleteMany({
      where: { id, organizationId: actor.organization.id },
    });
    if (count === 0) throw noSuchTeam();
    await recordHistory(transaction, actor, "team_removed", { detail: { id, ...team } });
  });
  publish("settings");
}
