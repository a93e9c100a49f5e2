import { isDatabaseAway } from "./failure";

interface Waiting<Input, Output> {
  input: Input;
  resolve: (output: Output) => void;
  reject: (error: unknown) => void;
}

interface BatchOptions<Input, Output> {
  /** Returns one output for each input, in order. */
  run: (inputs: Input[]) => Promise<Output[]>;
  /** Roughly how many characters an input adds to the statement. */
  weigh?: (input: Input) => number;
}

const MOST_INPUTS = 200;
const MOST_WEIGHT = 2 * 1024 * 1024;

/**
 * Lets concurrent callers share one statement and one commit. A lone caller waits for nobody;
 * those who arrive while a statement runs form the next one.
 */
export function batched<Input, Output>({
  run,
  weigh = () => 0,
}: BatchOptions<Input, Output>): (input: Input) => Promise<Output> {
  const queue: Waiting<Input, Output>[] = [];
  let draining = false;

  function takeBatch(): Waiting<Input, Output>[] {
    let count = 0;
    let weight = 0;
    for (const { input } of queue) {
      count += 1;
      weight += weigh(input);
      if (count >= MOST_INPUTS || weight >= MOST_WEIGHT) break;
    }
    return queue.splice(0, count);
  }

  async function settle(batch: Waiting<Input, Output>[]): Promise<void> {
    try {
      const outputs = await run(batch.map(({ input }) => input));
      for (const [index, { resolve }] of batch.entries()) resolve(outputs[index] as Output);
    } catch (error) {
      if (isDatabaseAway(error)) {
        // Those in line would each wait out the same timeout.
        for (const { reject } of [...batch, ...queue.splice(0)]) reject(error);
      } else if (batch.length === 1) {
        batch[0]?.reject(error);
      } else {
        // The statement rolled back. One bad row must not fail its neighbours.
        for (const waiting of batch) await settle([waiting]);
      }
    }
  }

  async function drain(): Promise<void> {
    while (queue.length > 0) await settle(takeBatch());
    draining = false;
  }

  return (input) =>
    new Promise((resolve, reject) => {
      queue.push({ input, resolve, reject });
      if (draining) return;
      draining = true;
      setImmediate(drain);
    });
}
