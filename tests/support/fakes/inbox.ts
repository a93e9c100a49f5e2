import { expect, onTestFinished } from "vitest";

export const PATIENTLY = { interval: 20, timeout: 30_000 };

/** What a fake received. A fault, or a message that the test never took, fails the test. */
export function createInbox() {
  const messages = [];
  const faults = [];
  onTestFinished(() => expect({ messages, faults }).toEqual({ messages: [], faults: [] }));

  async function take(count: number, patience = PATIENTLY) {
    await expect.poll(() => messages.length >= count || faults.length > 0, patience).toBe(true);
    expect(faults).toEqual([]);
    return messages.splice(0, count);
  }

  return {
    faults,
    add: (message) => messages.push(message),
    take,
    next: async () => (await take(1))[0],
    takeAll: () => messages.splice(0),
  };
}
