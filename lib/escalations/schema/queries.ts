import { z } from "zod";
import { looseNumber } from "../../platform/input/fields";
import { exactObject } from "../../platform/input/objects";
import { filterFields } from "./filter";

export const LONGEST_WAIT_SECONDS = 55;
const LARGEST_PAGE = 200;

const wait = looseNumber(z.number().min(0))
  .default(0)
  .transform((seconds) => Math.min(seconds, LONGEST_WAIT_SECONDS))
  .describe(`Seconds to wait for an outcome. More than ${LONGEST_WAIT_SECONDS} counts as that.`);

const paging = {
  limit: looseNumber(z.int().min(1).max(LARGEST_PAGE)).default(50),
  cursor: z.string().optional().describe("The `next` of the page before."),
};

export const waitQuery = exactObject({ wait });

export const assignmentsQuery = exactObject({ wait, ...paging });

export const outcomesQuery = exactObject({
  wait,
  run: z.string().trim().optional().describe("Only this run's."),
  ...paging,
});

export const listQuery = exactObject({ ...filterFields, ...paging });

export type ListQuery = z.output<typeof listQuery>;
