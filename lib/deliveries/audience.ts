import type { Escalation } from "../generated/prisma/client";
import { encrypt } from "../platform/keyring";
import type { AgentEvent, DeliveryEvent, NewDelivery } from "../platform/outbox";
import { type Colleague, type Directory, isAdmitted, isAvailable } from "../settings/directory";
import { CHANNEL_KINDS } from "./channels/kinds";

type Subject = Pick<
  Escalation,
  | "id"
  | "organizationId"
  | "agentId"
  | "test"
  | "kind"
  | "urgency"
  | "assigneeType"
  | "assigneeId"
  | "restrictedTo"
  | "notified"
>;

export function toChannels(
  { id, organizationId }: Subject,
  event: DeliveryEvent,
  channelIds: string[],
): NewDelivery[] {
  return channelIds.map((channelId) => ({ organizationId, channelId, escalationId: id, event }));
}

/** The shared channels that hear of it: those its rule names, or else the usual ones. */
export function channelsFor(
  subject: Subject,
  directory: Directory,
  named?: string[] | null,
): string[] {
  const isPressing = subject.urgency === "high" || subject.kind === "alert";
  const isUsual = (everything: boolean): boolean =>
    !subject.restrictedTo && (everything || isPressing);
  return directory.channels
    .filter(
      ({ id, isShared, everything }) =>
        isShared && (named ? named.includes(id) : isUsual(everything)),
    )
    .map(({ id }) => id);
}

function wantsEmail(member: Colleague, { assigneeId, restrictedTo, urgency }: Subject): boolean {
  if (member.away || !isAdmitted(member, restrictedTo)) return false;
  // What is no one's is everyone's.
  const isTheirs =
    isAvailable(member) &&
    (!assigneeId || assigneeId === member.id || member.teamIds.includes(assigneeId));
  return { all: true, mine: isTheirs, urgent: isTheirs && urgency === "high", off: false }[
    member.emailLevel
  ];
}

export function toPeople(
  subject: Subject,
  event: DeliveryEvent,
  directory: Directory,
): NewDelivery[] {
  const { mailServerId } = directory;
  if (!mailServerId) return [];
  return directory.members
    .filter((member) => wantsEmail(member, subject))
    .flatMap(({ email }) =>
      toChannels(subject, event, [mailServerId]).map((delivery) => ({
        ...delivery,
        recipient: email,
      })),
    );
}

/** Whoever heard that it was raised hears that it closed, and its agent gets its outcome. */
export function closingDeliveries(
  subject: Subject,
  event: DeliveryEvent,
  directory: Directory,
): NewDelivery[] {
  if (subject.test) return [];
  const hearers = directory.channels.filter(({ id, type, agentId }) =>
    agentId
      ? agentId === subject.agentId && event !== "withdrawn"
      : subject.notified.includes(id) && CHANNEL_KINDS[type].hearsOfClosing !== "never",
  );
  return toChannels(
    subject,
    event,
    hearers.map(({ id }) => id),
  );
}

/** News of an agent goes only to shared channels that ask for it, so it never pages. */
export function agentNotices(
  { name, organizationId, test }: { name: string; organizationId: string; test: boolean },
  event: AgentEvent,
  data: object,
  directory: Directory,
): NewDelivery[] {
  if (test) return [];
  return directory.channels
    .filter(({ type, isShared }) => isShared && CHANNEL_KINDS[type].hearsOfAgents)
    .map(({ id: channelId }) => {
      const payload = encrypt(JSON.stringify({ agent: name, ...data }));
      return { organizationId, channelId, event, payload };
    });
}

/** Every shared webhook hears that the agent is held, so none is told a restricted alert's title. */
export function suspensionNotices(
  alert: Subject & { agentName: string; title: string },
  data: object,
  directory: Directory,
): NewDelivery[] {
  const reason = alert.restrictedTo ? "The reason is restricted." : alert.title;
  const news = { ...data, reason, escalation: alert.id };
  return agentNotices({ ...alert, name: alert.agentName }, "suspended", news, directory);
}
