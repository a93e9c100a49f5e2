export const QUESTION = { questions: [{ question: "Which region?", options: ["EU", "US"] }] };
export const BLOCKER = { title: "The invoice has no total" };
export const ALERT = { alert: { type: "budget", subject: "tokens" } };
export const APPROVAL = approvalOf({ order: 812, amount: 40 });

export const CHOOSE_EU = { answers: [{ selected: ["EU"] }] };
export const APPROVE = { verdict: "approve" };
export const REJECT = { verdict: "reject" };

export function approvalOf(values: unknown, action: object = {}) {
  return { action: { tool: "refund", arguments: values, ...action } };
}

export function editTo(values: unknown) {
  return { verdict: "edit", arguments: values };
}
