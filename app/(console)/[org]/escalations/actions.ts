"use server";

import { z } from "zod";
import { asMember } from "@/app/_server/act";
import { parseBody } from "@/lib/api/read-body";
import { answer } from "@/lib/escalations/answer";
import { answerMany, type BulkReply } from "@/lib/escalations/bulk";
import { confirmRestored } from "@/lib/escalations/confirm";
import { reveal } from "@/lib/escalations/review";
import type { Status } from "@/lib/generated/prisma/enums";
import { parseInput } from "@/lib/input/parse";
import { stringifyJson } from "@/lib/json/stringify";
import type { Outcome } from "@/lib/outcome";
import { eraseEscalation } from "@/lib/records/erase-one";

const DAY_MS = 86_400_000;
const reviewTime = z
  .number()
  .min(0)
  .transform((ms) => Math.round(Math.min(ms, DAY_MS)))
  .optional();

// Bodies cross as JSON text, so that numbers keep their digits.

export async function answerAction(
  org: string,
  id: string,
  body: string,
  reviewMs?: number,
): Promise<Outcome<Status>> {
  return asMember(org, async (member) => {
    const manner = { reviewMs: parseInput(reviewTime, reviewMs) };
    return (await answer(member, String(id), parseBody(String(body)), manner)).status;
  });
}

export async function answerManyAction(org: string, input: unknown): Promise<Outcome<BulkReply>> {
  return asMember(org, (member) => answerMany(member, input));
}

export async function confirmRestoredAction(
  org: string,
  id: string,
  input: unknown,
): Promise<Outcome> {
  return asMember(org, async (member) => {
    await confirmRestored(member, String(id), input);
  });
}

export async function eraseAction(org: string, id: string, input: unknown): Promise<Outcome> {
  return asMember(org, (member) => eraseEscalation(member, String(id), input));
}

export async function revealAction(org: string, id: string): Promise<Outcome<string>> {
  return asMember(org, async (member) => stringifyJson(await reveal(member, String(id))));
}
