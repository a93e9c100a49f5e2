import { z } from "zod";
import { memberWrite } from "@/app/_server/write";
import { answer } from "@/lib/escalations/answer";
import { numeric } from "@/lib/input/fields";
import { parseInput } from "@/lib/input/parse";

const LONGEST_REVIEW_MS = 86_400_000;
const reviewTime = numeric(z.number().min(0))
  .transform((ms) => Math.round(Math.min(ms, LONGEST_REVIEW_MS)))
  .optional();

export const POST = memberWrite<{ org: string; id: string }>(
  async (member, body, { id }, query) => {
    const reviewMs = parseInput(reviewTime, query.reviewMs);
    const { status, verdict } = await answer(member, id, body, { reviewMs });
    return { status, verdict };
  },
);
