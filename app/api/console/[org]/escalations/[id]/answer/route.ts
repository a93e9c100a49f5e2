import { z } from "zod";
import { memberWrite } from "@/app/_server/write";
import { answerEscalation } from "@/lib/answering/answer";
import { looseNumber } from "@/lib/platform/input/fields";
import { parseInput } from "@/lib/platform/input/parse";

const LONGEST_REVIEW_MS = 86_400_000;
const reviewTime = looseNumber(z.number().min(0))
  .transform((ms) => Math.round(Math.min(ms, LONGEST_REVIEW_MS)))
  .optional();

export const POST = memberWrite<{ org: string; id: string }>(
  async (member, body, { id }, query) => {
    const reviewMs = parseInput(reviewTime, query.reviewMs);
    const { status, verdict } = await answerEscalation(member, id, body, { reviewMs });
    return { status, verdict };
  },
);
