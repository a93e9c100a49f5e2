import type { Dice } from "../dice";
import type { Scenario, Story } from "../scenario";

const REFUND_SCHEMA = {
  type: "object",
  required: ["order_id", "amount", "currency"],
  properties: {
    amount: { type: "number", exclusiveMinimum: 0, maximum: 2000 },
    currency: { enum: ["EUR", "USD"] },
  },
};

function refund(dice: Dice, chair = dice.between(6, 24) * 10): Story {
  const order = `ORD-${dice.serial()}`;
  const amount = chair * 2;
  const proposed = {
    order_id: order,
    amount,
    currency: "EUR",
    reason: "damaged_in_transit",
    notify_customer: true,
  };
  const misread = amount > 180 && dice.chance(0.3);
  const raise = {
    key: `${order}/refund`,
    goal: "Resolve the customer's complaint within the refund policy.",
    action: { tool: "issue_refund", arguments: proposed, schema: REFUND_SCHEMA },
    trigger: {
      source: "customer email",
      content: misread
        ? `Order ${order} came today. One of the two chairs has a cracked leg. The other is fine and we'd like to keep it. Can I get my money back?`
        : `Order ${order} came today and the box was crushed. Both chairs are cracked. Can I get my money back?`,
    },
    summary: `The customer reports **transit damage** and wants a refund. €${amount} is above my €100 limit.`,
    attempts: [
      {
        tool: "get_order",
        arguments: { order_id: order },
        result: JSON.stringify({
          status: "delivered",
          total: amount,
          items: [{ sku: "CH-204", name: "Oak chair", quantity: 2, price: chair }],
        }),
      },
      {
        tool: "get_carrier_report",
        arguments: { order_id: order },
        error: "504 Gateway Timeout",
        count: 3,
      },
    ],
    suggestion: {
      verdict: "approve",
      evidence: "A first claim on this account, inside the 30-day window.",
      assumption: "Everything in the order was damaged.",
      confidence: dice.between(misread ? 55 : 70, 97) / 100,
    },
    preconditions: ["The order has not been refunded already."],
    validFor: 3 * 24 * 3600,
    run: { id: `ticket-${dice.between(1000, 9999)}`, step: "refund" },
    labels: { team: "payments", region: dice.pick(["eu", "eu", "uk"]) },
    links: [{ title: "The order", url: `https://shop.example.com/orders/${order}` }],
  };
  const correction = {
    verdict: "edit",
    arguments: { ...proposed, amount: chair },
    assumptionWrong: true,
    note: "Only one chair was damaged.",
  };
  return { raise, answer: misread ? correction : { verdict: "approve" } };
}

/** Too large for the demo's standing answer. */
export function largeRefund(dice: Dice): Story {
  return refund(dice, dice.between(12, 24) * 10);
}

function lateFee(dice: Dice): Story {
  const invoice = `INV-${dice.between(7000, 7999)}`;
  const question = dice.pick([
    `Should I waive the late fee on invoice ${invoice}?`,
    `Can the late fee on invoice ${invoice} be waived?`,
    `May I waive the late payment fee for ${invoice}?`,
  ]);
  const options = [
    { label: "Waive it", description: "Credit the €15 back to the account." },
    { label: "Keep it", description: "Explain the payment terms." },
  ];
  const raise = {
    gap: "authority",
    urgency: "low",
    questions: [{ question, options }],
    trigger: {
      source: "chat",
      content:
        "Sorry, our bookkeeper was off sick and this went out two days late. Any chance of dropping the fee?",
    },
    suggestion: {
      answers: [{ selected: ["Waive it"] }],
      evidence: "No other late payment in twelve months.",
      assumption: "A first late fee is normally waived.",
      confidence: dice.between(85, 98) / 100,
    },
    labels: { team: "payments" },
  };
  return { raise, answer: { answers: [{ selected: ["Waive it"] }] } };
}

function payout(dice: Dice): Story {
  const vendor = dice.pick(["Alder Freight", "Birch Packaging", "Cedar Print"]);
  const raise = {
    key: `payout-${dice.serial()}`,
    urgency: "high",
    action: {
      tool: "update_payout_account",
      arguments: { vendor, iban: "DE02120300000000202051", effective: "next_run" },
      editable: false,
    },
    sensitive: ["/action/arguments/iban"],
    trigger: {
      source: "vendor email",
      content: {
        from: "accounts@payments-update.example",
        subject: "URGENT: new bank details",
        body: `${vendor} has changed banks. Please update our account before today's payment run.`,
      },
    },
    summary: "The vendor asks for new bank details. The sender's domain is not the one on file.",
    suggestion: {
      verdict: "reject",
      assumption: "The vendor has not changed its domain.",
      confidence: dice.between(60, 90) / 100,
    },
    labels: { team: "payments" },
  };
  return {
    raise,
    answer: { verdict: "reject", note: "Confirm by phone, on the number we have on file." },
  };
}

export const BILLING: Scenario[] = [
  { agent: "billing-bot", weight: 8, tell: largeRefund },
  { agent: "billing-bot", weight: 8, tell: refund },
  { agent: "billing-bot", weight: 8, tell: lateFee },
  { agent: "billing-bot", weight: 1, tell: payout },
];
