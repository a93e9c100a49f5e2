"use server";

import { z } from "zod";
import { asMember } from "@/app/_server/act";
import { parseBody } from "@/lib/api/read-body";
import { answer } from "@/lib/escalations/answer";
import { markOpened, reveal } from "@/lib/escalations/review";
import { parseInput } from "@/lib/input/parse";
import { stringifyJson } from "@/lib/json/stringify";
import type { Outcome } from "@/lib/outcome";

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
): Promise<Outcome> {
  return asMember(org, async (member) => {
    await answer(member, String(id), parseBody(String(body)), parseInput(reviewTime, reviewMs));
  });
}

export async function markOpenedAction(org: string, id: string): Promise<Outcome> {
  return asMember(org, (member) => markOpened(member, String(id)));
}

export async function revealAction(org: string, id: string): Promise<Outcome<string>> {
  return asMember(org, async (member) => stringifyJson(await reveal(member, String(id))));
}
