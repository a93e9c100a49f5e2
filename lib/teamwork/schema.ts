import { nonBlankText, timestampField } from "../platform/input/fields";
import { exactObject } from "../platform/input/objects";

export const claimSchema = exactObject({
  until: timestampField
    .optional()
    .describe("When it lapses: in 30 minutes by default, a day at most."),
});

export const assignSchema = exactObject(
  {
    to: nonBlankText(254)
      .trim()
      .nullable()
      .describe("A member's email, a team's name, or the id of either. Null for no one."),
  },
  { keepNull: ["to"] },
);

export const snoozeSchema = exactObject(
  { until: timestampField.nullable().describe("At most a week ahead. Null ends the snooze.") },
  { keepNull: ["until"] },
);

export const noteSchema = exactObject({
  note: nonBlankText(10_000).describe("For members only. No agent sees it."),
});
