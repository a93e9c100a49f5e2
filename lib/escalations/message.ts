import { now } from "../platform/clock";
import { stringifyJson } from "../platform/json/stringify";
import type { Answer, Decision, Escalation } from "./schema/escalation";
import { isApproved, isOnHold, POLICY_BLOCKS, type PolicyBlock } from "./vocabulary";

type Subject = Omit<Escalation, "trigger" | "attempts">;
type Lines = (string | false | null | undefined)[];

const SETTLED = "This is settled. Do not ask it again, and do not retry it in another form.";
const NOT_APPROVAL = "This is not an answer or an approval: do not act as if it were.";

function howToAskAgain({ id }: Pick<Subject, "id">): string {
  return `raise it again with supersedes: "${id}"`;
}

function answerLines({ question, selected, values, text }: Answer): Lines {
  return [
    `Question: ${question}`,
    ...selected.map((label, index) =>
      values ? `Chosen: ${label} (value: ${stringifyJson(values[index])})` : `Chosen: ${label}`,
    ),
    text && `In their own words: ${text}`,
    selected.length === 0 && !text && "Left unanswered.",
  ];
}

function verdictLines(escalation: Subject, decision: Decision): Lines {
  const { title, action } = escalation;
  const who = decision.by.name;
  const call = action && `${action.tool} with ${stringifyJson(action.arguments)}`;
  switch (decision.verdict) {
    case "answer":
      return [`${who} answered "${title}".`, ...(decision.answers ?? []).flatMap(answerLines)];
    case "approve":
      return [`${who} approved the call to ${call}.`];
    case "edit":
      return [
        `${who} approved the call to ${action?.tool} with edited arguments.`,
        `These new arguments replace the old ones, which are not approved: ${stringifyJson(decision.arguments)}`,
      ];
    case "reject":
      return [`${who} rejected the call to ${call}. Do not run it.`];
    case "resume":
      return [
        `${who} reviewed the alert "${title}" and said to resume.`,
        decision.limit !== undefined && `The new limit is ${decision.limit}.`,
      ];
    case "stop":
      return [`${who} reviewed the alert "${title}" and said to stop. Do no more on this task.`];
    case "return":
      return [`${who} returned "${title}" without deciding, because something is missing.`];
  }
}

function recheckLines({ preconditions = [] }: Subject): Lines {
  if (preconditions.length === 0) {
    return ["Time has passed, so first re-check that the facts you relied on still hold."];
  }
  return ["First re-check that these still hold:", ...preconditions.map((text) => `- ${text}`)];
}

function approvalLines(escalation: Subject): Lines {
  const { result, redeemedAt, redeemBy } = escalation;
  const ifNeeded = `If it is still needed, ${howToAskAgain(escalation)}.`;
  if (result?.status === "succeeded") return ["It already ran and succeeded. Do not run it again."];
  if (result?.status === "failed") {
    return [`It already ran and failed, which used up the approval. ${ifNeeded}`];
  }
  if (result) {
    const advice = redeemedAt ? "If it is still needed, raise it under a new key." : ifNeeded;
    return [`The approval is void, since a precondition no longer held. Do not run it. ${advice}`];
  }
  if (redeemedAt) {
    return [
      "The approval was already redeemed, and no result was reported: the call may have run. Do not run it again. Find out what happened, and report the result.",
    ];
  }
  if (redeemBy && new Date(redeemBy) <= now()) {
    return [`The approval lapsed at ${redeemBy}. Do not run it. ${ifNeeded}`];
  }
  if (isOnHold(escalation)) {
    return [
      "The approval came from a backup, and may have been used since. It is on hold until a person confirms that it was not. Do not run it. Tell the user, then end your turn.",
    ];
  }
  return [
    SETTLED,
    ...recheckLines(escalation),
    `Then redeem the approval${redeemBy ? ` before ${redeemBy}` : ""}, run the call once with the arguments that redeeming returns, and report the result.`,
  ];
}

function nextStepLines(escalation: Subject, { verdict, answers }: Decision): Lines {
  if (verdict === "return") {
    return [NOT_APPROVAL, `Add what the note asks for, and ${howToAskAgain(escalation)}.`];
  }
  if (isApproved(verdict)) return approvalLines(escalation);
  if (verdict === "resume" && escalation.origin === "suspension") {
    return ["This approves no call. Ask the gate again for whatever was held up."];
  }
  if (verdict === "reject" || verdict === "stop") return [SETTLED, "Tell the user the outcome."];
  const leftOpen = answers?.some(({ selected, text }) => selected.length === 0 && !text);
  return [
    SETTLED,
    leftOpen && `If the corrected facts still need a decision, ${howToAskAgain(escalation)}.`,
    ...recheckLines(escalation),
  ];
}

function decidedLines(escalation: Subject, decision: Decision): Lines {
  const assumption = escalation.suggestion?.assumption;
  const advice = isApproved(decision.verdict)
    ? "They approved the call even so. Do not rely on it afterwards."
    : "Drop it, and read the original input again.";
  const isBlockerReply = decision.verdict === "answer" && !decision.answers;
  return [
    ...verdictLines(escalation, decision),
    decision.assumptionWrong &&
      `They say your assumption is wrong${assumption ? `: ${assumption}` : "."}\n${advice}`,
    escalation.feedback.includes("misread_input") &&
      "They say your account does not match the input. Read the original input again.",
    decision.note && `Their ${isBlockerReply ? "reply" : "note"}: ${decision.note}`,
    ...nextStepLines(escalation, decision),
  ];
}

function linesFor(escalation: Subject): Lines {
  const { title, status, decision, supersededBy } = escalation;
  const ifNeeded = `If it is still needed, ${howToAskAgain(escalation)}.`;
  if (supersededBy) {
    return [
      `"${title}" was replaced by escalation ${supersededBy}. Act only on that one's outcome.`,
    ];
  }
  if (escalation.erased === "everything") {
    return [
      "This was closed, and an admin has since erased what it said.",
      NOT_APPROVAL,
      escalation.redeemedAt ? "Its approval was already redeemed. Do not run it again." : ifNeeded,
    ];
  }
  if (decision) return decidedLines(escalation, decision);
  if (status === "pending" && escalation.origin === "suspension") {
    return [
      `${escalation.agent} is suspended until a person has looked at this: "${title}".`,
      "Do not go ahead. Tell the user, then end your turn. Once it is resumed, ask the gate again.",
    ];
  }
  if (status === "pending" && escalation.origin === "confidence") {
    return [`A person has been told: "${title}". Carry on meanwhile.`];
  }
  if (status === "pending") {
    return [
      `"${title}" has been escalated, and no one has decided yet.`,
      "Tell the user what was escalated, then end your turn. Do not guess the outcome, go ahead or ask again.",
    ];
  }
  if (status === "expired") {
    const advice = `Tell the user that no one answered in time. ${ifNeeded}`;
    return [`"${title}" expired before anyone decided.`, NOT_APPROVAL, advice];
  }
  if (status === "withdrawn") return [`"${title}" was withdrawn.`, NOT_APPROVAL, ifNeeded];
  return [`"${title}" was recorded. No one will answer it. Tell the user why you stopped.`];
}

/** Where the matter stands and what to do next, in words for the model. */
export function messageFor(escalation: Subject): string {
  return linesFor(escalation).filter(Boolean).join("\n");
}

/** For an approval that today's settings do not let run. */
export function messageForBlocked(id: string, block: PolicyBlock): string {
  const next =
    block === "denied"
      ? "Tell the user why you stopped."
      : `If it is still needed, ${howToAskAgain({ id })}.`;
  return `${POLICY_BLOCKS[block]} ${next}`;
}

/** For an agent that it was routed to. */
export function messageForSpecialist({ agent, title, status, assignee }: Subject): string {
  if (status !== "pending" || assignee?.type !== "agent")
    return `"${title}" is no longer yours to answer.`;
  return `${agent} asks you: "${title}". Read the evidence, and answer if you are sure. Otherwise answer with the verdict "return", which hands it on to people.`;
}
