// The scripted models let the examples run without a provider. Each proposes these two calls, and
// then repeats what it heard back.
export const REFUNDS = [
  { order: 812, amount: 90 },
  { order: 813, amount: 40 },
];
