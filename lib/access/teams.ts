import { z } from "zod";
import { db } from "../db";
import { Problem } from "../errors";
import { publish } from "../events/publish";
import { record } from "../history";
import { newId } from "../ids";
import { parseInput } from "../input/parse";
import { sameWords } from "../text";
import { type MemberActor, requireRole } from "./actor";
import { displayNameField, idField } from "./fields";

const teamChange = z.object({
  id: idField.optional(),
  name: displayNameField,
  members: z.array(idField).max(1000),
});

function noSuchTeam(): Problem {
  return new Problem("not_found", "There is no such team.");
}

/** Without an id, makes a new team. Returns its id. */
export async function saveTeam(actor: MemberActor, input: unknown): Promise<string> {
  requireRole(actor, "manager");
  const { id: given, name, members } = parseInput(teamChange, input);
  const organizationId = actor.organization.id;
  const id = given ?? newId();
  await db().$transaction(async (transaction) => {
    const teams = await transaction.team.findMany({ where: { organizationId } });
    if (given && !teams.some((team) => team.id === id)) throw noSuchTeam();
    if (teams.some((team) => team.id !== id && sameWords(team.name, name))) {
      throw new Problem("conflict", "Another team has that name.");
    }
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
    await record(transaction, actor, "team_saved", { detail: { id, name, members } });
  });
  publish("access");
  return id;
}

/** What was restricted to it stays with the managers. */
export async function removeTeam(actor: MemberActor, teamId: unknown): Promise<void> {
  requireRole(actor, "manager");
  const id = parseInput(idField, teamId);
  await db().$transaction(async (transaction) => {
    const { count } = await transaction.team.deleteMany({
      where: { id, organizationId: actor.organization.id },
    });
    if (count === 0) throw noSuchTeam();
    await record(transaction, actor, "team_removed", { detail: { id } });
  });
  publish("access");
}
