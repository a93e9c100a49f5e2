import { z } from "zod";
import {
  anyJson,
  listOf,
  looseBoolean,
  looseText,
  nonBlankText,
} from "../../platform/input/fields";
import { openObject } from "../../platform/input/objects";
import { addInputWarning } from "../../platform/input/parse";
import { unknownFieldsIn } from "../../platform/input/unknown-fields";
import { canonicalJson } from "../../platform/json/stringify";

export const LONGEST_LABEL = 500;
export const MOST_QUESTIONS = 10;
const MOST_OPTIONS = 25;

const option = openObject(
  "an option",
  {
    label: looseText(nonBlankText(LONGEST_LABEL)),
    description: z.string().optional(),
    preview: z.string().optional().describe("Markdown, shown beside the option."),
    value: anyJson.optional().describe("Any JSON value. It comes back in the answer's values."),
  },
  { shorthand: "label", keepNull: ["value"], synonyms: { label: ["text", "name", "title"] } },
).meta({
  id: "Option",
  type: ["object", "string"],
  description: "A string stands for its label. Replies always hold the object.",
});

export type Option = z.output<typeof option>;

function contentOf(given: Option): string {
  const { description = "", preview = "", value } = given;
  return canonicalJson([description, preview, { value }, unknownFieldsIn(given)]);
}

function mergeRepeats(options: Option[], context: z.RefinementCtx): void {
  const byLabel = new Map<string, Option>();
  for (const [index, current] of options.entries()) {
    const earlier = byLabel.get(current.label);
    if (!earlier) {
      byLabel.set(current.label, current);
    } else if (contentOf(earlier) === contentOf(current)) {
      addInputWarning("An option was repeated exactly, and is shown once.");
    } else {
      const message = "An earlier option has this label, but says something else. Rename one.";
      context.addIssue({ code: "custom", path: [index, "label"], message });
    }
  }
  options.splice(0, options.length, ...byLabel.values());
  if (options.length === 1 || options.length > 4) {
    addInputWarning(
      `A question has ${options.length} to choose from. Two to four options read best.`,
    );
  }
}

export const questionFields = {
  question: nonBlankText(),
  header: looseText(z.string().max(LONGEST_LABEL))
    .optional()
    .describe("A word or two on the topic."),
  multiSelect: looseBoolean.optional(),
  options: listOf("options", option, { most: MOST_OPTIONS })
    .superRefine(mergeRepeats)
    .optional()
    .describe("Two to four, each a label or an object. Without any, the answer is free text."),
};

const question = openObject("a question", questionFields, {
  shorthand: "question",
  synonyms: { question: ["text", "prompt"], options: ["choices"], multiSelect: ["multiple"] },
}).meta({ id: "Question" });

export type Question = z.output<typeof question>;

export const questionsField = listOf("questions", question, { most: MOST_QUESTIONS }).superRefine(
  ({ length }) => {
    if (length > 4)
      addInputWarning(`There are ${length} questions. One to four are answered soonest.`);
  },
);

/** One question's answer, as a member gives it or an agent suggests it. */
export const choiceFields = {
  question: z.string().optional().describe("Checked against the question in that place."),
  selected: listOf("selected", looseText(z.string()), {
    most: MOST_OPTIONS,
    orOne: true,
  }).optional(),
  text: z.string().optional().describe("Own words, in place of an option or beside it."),
};

export type Choice = z.output<z.ZodObject<typeof choiceFields>>;
