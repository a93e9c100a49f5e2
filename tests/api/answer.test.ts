import { expect, test } from "vitest";
import { serveApi } from "../support/api";
import { atOnce, expectInvalid, tally } from "../support/client";
import {
  ALERT,
  APPROVAL,
  APPROVE,
  BLOCKER,
  CHOOSE_EU,
  editTo,
  QUESTION,
  REJECT,
} from "../support/requests";
import { historyOf } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

const TWO_QUESTIONS = { questions: [...QUESTION.questions, { question: "Who signs?" }] };

test("records options, own words, who decided and when", async () => {
  const { decided } = await createTeam();
  const answers = [{ selected: ["EU"] }, { text: "Ask legal" }];
  const escalation = await decided(TWO_QUESTIONS, { answers, feedback: ["poor_context"] });
  expect(escalation).toMatchObject({ status: "decided", feedback: ["poor_context"] });
  expect(escalation.decision).toEqual({
    verdict: "answer",
    answers: [
      { question: "Which region?", selected: ["EU"], text: null },
      { question: "Who signs?", selected: [], text: "Ask legal" },
    ],
    arguments: null,
    note: null,
    assumptionWrong: false,
    overridden: null,
    by: { type: "user", name: "Ada" },
    at: escalation.closedAt,
  });
});

test("commas, quotes and newlines in chosen labels come back as they went in", async () => {
  const { agent, decided } = await createTeam();
  const selected = ["Paris, France", 'The "other" one', "Two\nlines", " padded "];
  const questions = [{ question: "Where?", multiSelect: true, options: [...selected, "Paris"] }];
  const { id } = await decided({ questions }, { answers: [{ selected }] });
  expect((await agent.read(id)).decision.answers[0].selected).toEqual(selected);
});

test.each([
  ["too few answers", TWO_QUESTIONS, CHOOSE_EU, "answers"],
  ["an empty answer", QUESTION, { answers: [{ text: " " }] }, "answers[0]"],
  ["no such option", QUESTION, { answers: [{ selected: ["Asia"] }] }, "answers[0].selected"],
  ["two for one", QUESTION, { answers: [{ selected: ["EU", "US"] }] }, "answers[0].selected"],
  ["a verdict on a question", QUESTION, APPROVE, "verdict"],
  ["a blocker without a reply", BLOCKER, {}, "note"],
  ["a note alone on an approval", APPROVAL, { note: "Fine" }, "verdict"],
  ["arguments beside approve", APPROVAL, { ...APPROVE, arguments: {} }, "arguments"],
  ["an edit without arguments", APPROVAL, { verdict: "edit" }, "arguments"],
  ["a misspelt field", APPROVAL, { ...APPROVE, notes: "Only 20" }, ""],
  ["a return without a note", APPROVAL, { verdict: "return" }, "note"],
  ["returning an alert", ALERT, { verdict: "return", note: "Why?" }, "verdict"],
])("refuses %s, and leaves the item pending", async (_name, request, answer, path) => {
  const { agent, member } = await createTeam();
  const { id } = await agent.raise(request);
  expectInvalid(await member.attempt("answer", id, answer), path);
  expect((await agent.read(id)).status).toBe("pending");
});

test("of 20 simultaneous answers one wins, and the others learn who decided what", async () => {
  const { agent, member, newMember } = await createTeam();
  const members = [member, await newMember("operator", "Grace")];
  const { id } = await agent.raise(APPROVAL);
  const replies = await atOnce(20, (index) =>
    members[index % 2].attempt("answer", id, { ...REJECT, note: `Note ${index}` }),
  );
  expect(tally(replies)).toEqual({ 200: 1, 409: 19 });
  const winner = replies.findIndex(({ status }) => status === 200);
  const { name } = members[winner % 2].actor;
  const decision = { note: `Note ${winner}`, by: { name } };
  for (const { body } of replies.toSpliced(winner, 1)) {
    const detail = `${name} already rejected this.`;
    expect(body).toMatchObject({ code: "already_closed", detail, escalation: { decision } });
  }
  expect(await historyOf(id)).toEqual(["raised by billing-bot", `decided by ${name}`]);
});

const GUESS_EU = { ...QUESTION, suggestion: CHOOSE_EU };
const ADVISED_AGAINST = { ...APPROVAL, suggestion: REJECT };

test.each([
  [null, "an answer with no suggestion", QUESTION, CHOOSE_EU],
  [false, "the suggested option with a note", GUESS_EU, { ...CHOOSE_EU, note: "Yes" }],
  [false, "words beside the option", GUESS_EU, { answers: [{ selected: ["EU"], text: "Paris" }] }],
  [true, "another option", GUESS_EU, { answers: [{ selected: ["US"] }] }],
  [true, "words in place of the option", GUESS_EU, { answers: [{ text: "Neither" }] }],
  [true, "a wrong assumption alone", GUESS_EU, { assumptionWrong: true }],
  [null, "a return", GUESS_EU, { verdict: "return", note: "Which order?" }],
  [false, "an approval", APPROVAL, APPROVE],
  [true, "a rejection", APPROVAL, REJECT],
  [true, "an edit", APPROVAL, editTo({ amount: 1 })],
  [false, "a rejection that was advised", ADVISED_AGAINST, REJECT],
  [true, "an approval against advice", ADVISED_AGAINST, APPROVE],
  [
    true,
    "stopping against advice",
    { ...ALERT, suggestion: { verdict: "resume" } },
    { verdict: "stop" },
  ],
])("overridden is %s for %s", async (overridden, _name, request, answer) => {
  const { decided } = await createTeam();
  expect((await decided(request, answer)).decision.overridden).toBe(overridden);
});
