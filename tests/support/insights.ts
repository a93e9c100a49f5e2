import { answerEscalation } from "@/lib/answering/answer";
import { fileClosed } from "@/lib/insights/filing";
import { groupBatch, tallyDecisions } from "@/lib/insights/refresh";
import { atOnce, type Client } from "./client";
import type { createTeam } from "./team";

type Team = Awaited<ReturnType<typeof createTeam>>;

export const HOUR = 3600;
export const DAY = 24 * HOUR;

/** Does now what the background worker would do in a moment. */
export async function catchUp(): Promise<void> {
  while (await groupBatch());
  await tallyDecisions(new Date(0));
}

/** Files what closed over a minute ago, as the background sweep would. */
export async function fileAllDue(): Promise<void> {
  while ((await fileClosed()) === 0);
}

export function asking(question: string, options: string[] = ["Yes", "No"]) {
  return { questions: [{ question, options }] };
}

export function choosing(...selected: string[]) {
  return { answers: [{ selected }] };
}

export function raiseMany(agent: Client, count: number, request: unknown) {
  return atOnce(count, () => agent.raise(request));
}

/** With `reviewMs`, they are answered as the console answers. Returns their ids. */
export function decideMany(
  { agent, member }: Team,
  count: number,
  request: (index: number) => unknown,
  body: unknown,
  reviewMs?: number,
): Promise<string[]> {
  return atOnce(count, async (index) => {
    const { id } = await agent.raise(request(index));
    return (await answerEscalation(member.actor, id, body, { reviewMs })).id;
  });
}

export function groupsOf(member: Client, escalations: { id: string }[]): Promise<string[]> {
  return Promise.all(escalations.map(async ({ id }) => (await member.read(id)).group));
}

/** The ids that a figure's `items` opens. */
export function idsOf(member: Client, items: Record<string, string>): Promise<string[]> {
  return member.idsAt(`/escalations?${new URLSearchParams({ ...items, limit: "200" })}`);
}

export async function saveRule(member: Client, rule: unknown) {
  const reply = await member.post("/standing-answers", rule);
  if (reply.status !== 201) throw new Error(`The standing answer was refused: ${reply.text}`);
  return reply.body;
}
