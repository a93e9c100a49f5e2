import type { Actor, MemberActor } from "../access/actor";
import { toPeople } from "../deliveries/audience";
import { findEscalation } from "../escalations/change";
import type { EscalationRow } from "../escalations/store/row";
import { invalid } from "../platform/errors";
import { describeValue, parseInput } from "../platform/input/parse";
import { sameWords } from "../platform/text";
import { type Assignee, findAvailableAssignee } from "../routing/match";
import { assignedTo, handToPeople, readRoutingContext } from "../routing/route";
import { type Directory, directoryOf } from "../settings/directory";
import { changePending } from "./pending";
import { assignSchema } from "./schema";

/** Taking it from an agent starts what waited for that agent: its notices and its ladder. */
export async function fromSpecialist(
  member: MemberActor,
  row: EscalationRow,
): Promise<ReturnType<typeof handToPeople>> {
  if (row.assigneeType !== "agent") return { set: {}, outbox: [] };
  return handToPeople(row, await readRoutingContext(member.organization, row));
}

function candidatesFor({ restrictedTo }: EscalationRow, directory: Directory): Assignee[] {
  const owners = [
    ...directory.members.map(({ id }) => ({ type: "user" as const, id })),
    ...directory.teams.map(({ id }) => ({ type: "team" as const, id })),
  ];
  return owners.flatMap((owner) => findAvailableAssignee(owner, directory, restrictedTo) ?? []);
}

/** The people and teams that may see it, and are around to answer it. */
export async function listAssignees(member: MemberActor, id: string): Promise<Assignee[]> {
  return candidatesFor(await findEscalation(member, id), await directoryOf(member.organization.id));
}

function findAssignee(to: string, row: EscalationRow, directory: Directory): Assignee {
  const named =
    directory.members.find(({ email }) => sameWords(email, to)) ??
    directory.teams.find(({ name }) => sameWords(name, to));
  const found = candidatesFor(row, directory).find(
    ({ id }) => id === (named?.id ?? to.toLowerCase()),
  );
  if (found) return found;
  throw invalid(
    "to",
    `Expected an operator or team that may see this and is not away, but got ${describeValue(to)}.`,
  );
}

export function assignEscalation(actor: Actor, id: string, body: unknown): Promise<EscalationRow> {
  return changePending(actor, id, async (row, member) => {
    const { to } = parseInput(assignSchema, body);
    const directory = await directoryOf(row.organizationId);
    const assignee = to === null ? undefined : findAssignee(to, row, directory);
    if ((assignee?.id ?? null) === row.assigneeId && !row.claimedUntil) return undefined;
    const taken = await fromSpecialist(member, row);
    const set = { ...taken.set, ...assignedTo(assignee) };
    const letters = row.test ? [] : toPeople({ ...row, ...set }, "raised", directory);
    const outbox = [
      ...taken.outbox.filter(({ recipient }) => !recipient),
      ...letters.filter(({ recipient }) => recipient !== member.email),
    ];
    return { event: "assigned", detail: { to: assignee?.name }, set, outbox };
  });
}
