import type { Delivery, Urgency } from "../generated/prisma/client";
import { isClosingEvent } from "./notice";

export const WINDOW_MS = 60_000;
// For each recipient, in each window.
const ORDINARY_MESSAGES = 4;
const URGENT_FOR_EACH_AGENT = 3;
// At any one time.
const OPEN_ALIKE = 3;
const OPEN_FOR_EACH_AGENT = 10;

/** A delivery, with the little of its escalation that pacing needs. */
export interface PacedDelivery
  extends Pick<Delivery, "id" | "event" | "recipient" | "escalationId" | "sentAt" | "sentWith"> {
  agentId: string | null;
  title: string | null;
  urgency: Urgency | null;
}

export interface SendPlan<Item> {
  /** In order of sending. Several deliveries in one message make a digest. */
  messages: Item[][];
  held: { delivery: Item; until: Date }[];
}

function likeness({ agentId, title }: PacedDelivery): string {
  return `${agentId} ${title
    ?.toLowerCase()
    .split(" ")
    .map((word) => (/\d/.test(word) ? "#" : word))
    .join(" ")}`;
}

function isNews({ event }: PacedDelivery): boolean {
  return event !== "letter" && !isClosingEvent(event);
}

function countAlike(
  delivery: PacedDelivery,
  others: PacedDelivery[],
): { ofAgent: number; alike: number } {
  const ofAgent = others.filter(({ agentId }) => agentId === delivery.agentId);
  const own = likeness(delivery);
  return {
    ofAgent: ofAgent.length,
    alike: ofAgent.filter((other) => likeness(other) === own).length,
  };
}

function planForOne<Item extends PacedDelivery>(
  due: Item[],
  recent: PacedDelivery[],
  at: Date,
): SendPlan<Item> & { urgent: Item[][] } {
  const sentAlone = recent.filter(
    ({ urgency, sentWith }) => urgency === "high" && sentWith === null,
  );
  const [urgent, ordinary]: [Item[], Item[]] = [[], []];
  for (const delivery of due) {
    const { ofAgent, alike } = countAlike(delivery, [...sentAlone, ...urgent]);
    const isDistinct =
      delivery.urgency === "high" && alike === 0 && ofAgent < URGENT_FOR_EACH_AGENT;
    (isDistinct ? urgent : ordinary).push(delivery);
  }
  const sentTimes = [
    ...new Map(
      recent.map(({ id, sentWith, sentAt }) => [sentWith ?? id, sentAt?.getTime() ?? 0]),
    ).values(),
  ];
  const room = ORDINARY_MESSAGES - sentTimes.length;
  const alone = (deliveries: Item[]): Item[][] => deliveries.map((delivery) => [delivery]);
  if (room > 0 || ordinary.length === 0) {
    return {
      urgent: alone(urgent),
      messages: ordinary.length > Math.max(room, 0) ? [ordinary] : alone(ordinary),
      held: [],
    };
  }
  const freedAt = (sentTimes.sort((left, right) => left - right)[-room] ?? 0) + WINDOW_MS;
  const until = new Date(Math.max(freedAt, at.getTime() + 1));
  return {
    urgent: alone(urgent),
    messages: [],
    held: ordinary.map((delivery) => ({ delivery, until })),
  };
}

/** A burst folds into digests. Something urgent and unlike the rest goes first, and alone. */
export function planForPeople<Item extends PacedDelivery>(
  due: Item[],
  recent: PacedDelivery[],
  at: Date,
): SendPlan<Item> {
  const news = due.filter(isNews);
  const plans = [...new Set(news.map(({ recipient }) => recipient))].map((recipient) => {
    const isTheirs = (delivery: PacedDelivery): boolean =>
      delivery.recipient === recipient && isNews(delivery);
    return planForOne(news.filter(isTheirs), recent.filter(isTheirs), at);
  });
  const rest = due.filter((delivery) => !isNews(delivery)).map((delivery) => [delivery]);
  return {
    messages: [
      ...plans.flatMap(({ urgent }) => urgent),
      ...plans.flatMap(({ messages }) => messages),
      ...rest,
    ],
    held: plans.flatMap(({ held }) => held),
  };
}

/** A storm opens a few incidents. The rest wait their turn, and never page if they close first. */
export function planForOnCall<Item extends PacedDelivery>(
  due: Item[],
  open: PacedDelivery[],
  at: Date,
): SendPlan<Item> {
  const plan: SendPlan<Item> = { messages: [], held: [] };
  const paged = [...new Map(open.map((delivery) => [delivery.escalationId, delivery])).values()];
  for (const delivery of due) {
    const isNew =
      isNews(delivery) && !paged.some(({ escalationId }) => escalationId === delivery.escalationId);
    const { ofAgent, alike } = countAlike(delivery, paged);
    if (isNew && (alike >= OPEN_ALIKE || ofAgent >= OPEN_FOR_EACH_AGENT)) {
      plan.held.push({ delivery, until: new Date(at.getTime() + WINDOW_MS) });
      continue;
    }
    if (isNew) paged.push(delivery);
    plan.messages.push([delivery]);
  }
  return plan;
}
