import type { Kind } from "../generated/prisma/enums";
import type { Json } from "../json/value";
import { type Condition, holds } from "./conditions";
import { matchesWording, tokensOf } from "./wording";

export type Match = { question: string[] } | { tool: string; where: Condition[] };

interface Asked {
  kind: Kind;
  title?: string;
  questions?: { question: string }[];
  action?: { tool: string; arguments: Json };
}

/** The one thing an escalation asks, in the form that rules are tested against. */
export type Ask = { words: string[] } | { tool: string; arguments: Json };

/** The wording that a rule would have to know. With several questions, a rule answers only part. */
export function soleWording({ kind, title, questions }: Asked): string | undefined {
  if (kind !== "question" && kind !== "blocker") return undefined;
  if (!questions) return title;
  // A blocker's "Proceed?" means whatever its title says.
  if (kind === "blocker" && title) return undefined;
  return questions.length === 1 ? questions[0]?.question : undefined;
}

export function askOf(asked: Asked): Ask | undefined {
  if (asked.kind === "approval") return asked.questions ? undefined : asked.action;
  const wording = soleWording(asked);
  return wording === undefined ? undefined : { words: tokensOf(wording) };
}

export function matcherFor(match: Match): (ask: Ask) => boolean {
  if ("tool" in match) {
    const { tool, where } = match;
    return (ask) =>
      "tool" in ask && ask.tool === tool && where.every((one) => holds(one, ask.arguments));
  }
  const patterns = match.question.map(tokensOf);
  return (ask) => "words" in ask && patterns.some((pattern) => matchesWording(pattern, ask.words));
}
