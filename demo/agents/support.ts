import type { Dice } from "../dice";
import type { Scenario, Story } from "../scenario";

const TEAMS = [
  { label: "Billing", description: "Charges, invoices and refunds." },
  { label: "Logistics", description: "Anything between the warehouse and the door." },
  { label: "Legal", description: "Complaints that mention a claim or a regulator." },
];

const TICKETS = [
  {
    text: "The courier says it was delivered, but it wasn't, and I've been charged. If this isn't sorted I'm going to the ombudsman.",
    guess: "Logistics",
    right: "Legal",
  },
  {
    text: "I was charged for express shipping and it took nine days.",
    guess: "Billing",
    right: "Billing",
  },
  {
    text: "Half my order went to my old address, and the invoice has it too.",
    guess: "Logistics",
    right: "Logistics",
  },
];

function routing(dice: Dice): Story {
  const { text, guess, right } = dice.pick(TICKETS);
  const raise = {
    gap: "domain",
    questions: [
      {
        header: "Team",
        question: `Which team should take ticket ${dice.between(20_000, 29_999)}?`,
        options: TEAMS,
      },
      {
        header: "First reply",
        question: "What should the first reply offer?",
        multiSelect: true,
        options: ["An apology", "A call back", "A €10 voucher"],
      },
    ],
    trigger: { source: "support ticket", content: text },
    summary:
      "This touches more than one team, and the routing guide does not say which comes first.",
    suggestion: {
      answers: [{ selected: [guess] }],
      assumption: "The first problem mentioned is the main one.",
      confidence: dice.between(40, 80) / 100,
    },
    labels: { team: "support" },
  };
  const team = dice.chance(0.1)
    ? { text: "Keep it with us, I know this customer." }
    : { selected: [right] };
  return { raise, answer: { answers: [team, { selected: ["An apology", "A call back"] }] } };
}

function reopen(dice: Dice): Story {
  const ticket = dice.between(20_000, 29_999);
  const question = dice.chance(0.85)
    ? `Should I reopen ticket ${ticket}?`
    : `Should ticket ${ticket} be reopened?`;
  const raise = {
    gap: "authority",
    questions: [{ question, options: ["Reopen it", "Start a new ticket"] }],
    trigger: {
      source: "support ticket",
      content: "You closed this, but the replacement still hasn't come.",
    },
    labels: { team: "support" },
  };
  return { raise, answer: { answers: [{ selected: ["Reopen it"] }] } };
}

function vague(dice: Dice): Story {
  const topic = dice.pick([
    "a warranty",
    "a trade discount",
    "assembly",
    "a gift card",
    "an old catalogue",
    "fabric samples",
  ]);
  const raise = {
    title: `Not sure what to tell a customer about ${topic}`,
    urgency: "high",
    gap: "information",
  };
  return {
    raise,
    answer: {
      verdict: "return",
      note: "What did the customer actually write?",
      feedback: "poor_context",
    },
  };
}

function scope(dice: Dice): Story {
  const { question, options } = dice.pick([
    {
      question: "Which markets should the pricing study cover?",
      options: ["EU only", "EU and UK", "Worldwide"],
    },
    {
      question: "Two sources disagree on last year's market size. Which do I cite?",
      options: ["The trade body", "The analyst report", "Both, as a range"],
    },
    {
      question: "The supplier survey has only 14 replies. Is that enough to report?",
      options: ["Report it with a caveat", "Leave it out"],
    },
  ]);
  const raise = {
    gap: "information",
    urgency: "low",
    goal: "Draft the quarterly market brief.",
    questions: [{ question, options }],
  };
  return { raise, answer: { answers: [{ selected: [dice.pick(options)] }] } };
}

function overBudget(dice: Dice): Story {
  const details = { limit: 400, used: 400 + dice.between(1, 30), tool: "web_search" };
  const raise = {
    alert: { type: "budget", subject: "tool calls per day", details },
    urgency: "high",
  };
  return {
    raise,
    answer: dice.chance(0.8)
      ? { verdict: "resume" }
      : { verdict: "stop", note: "It is searching in circles." },
  };
}

export const SUPPORT: Scenario[] = [
  { agent: "support-triage", weight: 9, tell: routing },
  { agent: "support-triage", weight: 5, tell: reopen },
  { agent: "chat-helper", weight: 2, tell: vague },
  { agent: "research-assistant", weight: 3, tell: scope },
  { agent: "research-assistant", weight: 1, tell: overBudget },
];
