import { CHANNEL_KINDS } from "../deliveries/channels/kinds";
import type { QueuedDelivery } from "../deliveries/lookups";
import { isClosingEvent } from "../deliveries/notice";
import type { Channel } from "../generated/prisma/client";
import type { Transaction } from "../platform/db";
import { isAdmitted } from "../settings/directory";
import { findRuleFor, restrictionOf, routingOf } from "./match";
import { listNamed } from "./uses";

async function findBarredMail(
  transaction: Transaction,
  { organizationId }: Channel,
  due: QueuedDelivery[],
) {
  const addresses = [...new Set(due.flatMap(({ recipient }) => recipient ?? []))];
  const memberships = await transaction.membership.findMany({
    where: { organizationId, user: { email: { in: addresses } } },
    select: { role: true, teams: true, user: { select: { email: true } } },
  });
  const members = new Map(
    memberships.map(({ role, teams, user }) => [
      user.email,
      { role, teamIds: teams.map(({ teamId }) => teamId) },
    ]),
  );
  return due.filter(({ recipient, restrictedTo }) => {
    const member = members.get(recipient ?? "");
    return !member || !isAdmitted(member, restrictedTo);
  });
}

async function findBarredPosts(transaction: Transaction, channel: Channel, due: QueuedDelivery[]) {
  // A message that people have is still closed, or its incident would stay open.
  const isForPeople = CHANNEL_KINDS[channel.type].audience !== "machines";
  const restricted = due.filter(
    (one) => one.restrictedTo && !(isForPeople && isClosingEvent(one.event)),
  );
  if (restricted.length === 0 || channel.agentId) return [];
  const where = { id: channel.organizationId };
  const routing = routingOf(await transaction.organization.findUniqueOrThrow({ where }));
  return restricted.filter((one) => {
    const ofItsTeam = routing.rules.filter((rule) => restrictionOf(rule) === one.restrictedTo);
    // An alert that recurs with high urgency also goes where its team's rules send such alerts.
    const rules = [findRuleFor(routing, one), ...(one.occurrences > 1 ? ofItsTeam : [])];
    return !rules.some((rule) => rule && listNamed(rule).includes(channel.id));
  });
}

/** Skips the notices whose receiver has lost sight of the escalation since they were queued. */
export async function skipBarredDeliveries(
  transaction: Transaction,
  channel: Channel,
  due: QueuedDelivery[],
): Promise<boolean> {
  const notices = due.filter(({ escalationId, payload }) => escalationId && !payload);
  if (notices.length === 0) return false;
  const findBarred = notices.some(({ recipient }) => recipient) ? findBarredMail : findBarredPosts;
  const barred: QueuedDelivery[] = await findBarred(transaction, channel, notices);
  if (barred.length === 0) return false;
  await transaction.delivery.updateMany({
    where: { id: { in: barred.map(({ id }) => id) } },
    data: { status: "skipped", error: "Its receiver may no longer see this escalation." },
  });
  return true;
}
