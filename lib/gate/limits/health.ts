import type { FailedCheck, LimitName, Limits } from "../../settings/limits";

export const DEFAULT_ERROR_WINDOW = 10;
export const DEFAULT_COOLDOWN_SECONDS = 300;
const LONGEST_LOOP = 8;
const LONGEST_ERROR_WINDOW = 100;

export interface RecentCall {
  /** Of the tool and its arguments: paging through results is not repeating. */
  hash: string;
  tool: string;
}

/** All that the checks need to remember of a run's calls, however long it is. */
export interface CallHistory {
  /** Newest first. */
  calls: RecentCall[];
  /** At place n: how many of the latest calls equalled the call n + 1 before them. */
  echoes: number[];
}

/** What the checks remember of how an agent's runs ended. */
export interface RunHistory {
  emptyInARow: number;
  /** Newest first: whether each run failed. */
  failed: boolean[];
}

export const NO_CALLS: CallHistory = { calls: [], echoes: [] };
export const NO_RUNS: RunHistory = { emptyInARow: 0, failed: [] };

export function withCall({ calls, echoes }: CallHistory, call: RecentCall): CallHistory {
  return {
    calls: [call, ...calls].slice(0, LONGEST_LOOP),
    echoes: calls.map(({ hash }, place) => (hash === call.hash ? (echoes[place] ?? 0) + 1 : 0)),
  };
}

/** A run that reports no reply, or failed, says nothing about empty replies. */
export function withEnding(
  endings: RunHistory,
  end: { reply?: string; failed: boolean },
): RunHistory {
  const failed = [end.failed, ...endings.failed].slice(0, LONGEST_ERROR_WINDOW);
  if (end.reply === undefined || end.failed) return { ...endings, failed };
  return { emptyInARow: end.reply.trim() ? 0 : endings.emptyInARow + 1, failed };
}

function reached(
  limits: Limits,
  subject: LimitName,
  value: number,
  calls?: string[],
): FailedCheck[] {
  const limit = limits[subject];
  if (limit === undefined || value < limit) return [];
  return [{ type: "health", subject, details: { limit, value, calls } }];
}

export function checkCallHistory(limits: Limits, { calls, echoes }: CallHistory): FailedCheck[] {
  return echoes.flatMap((echo, place) => {
    const pattern = calls.slice(0, place + 1).reverse();
    const times = 1 + Math.floor(echo / pattern.length);
    const tools = pattern.map(({ tool }) => tool);
    if (pattern.length === 1) return reached(limits, "repeatedCalls", times, tools);
    const isOneCall = new Set(pattern.map(({ hash }) => hash)).size === 1;
    return isOneCall ? [] : reached(limits, "loopRepeats", times, tools);
  });
}

/** The rate is always of the whole window, so an agent's first failure is not 100%. */
export function checkRunHistory(
  limits: Limits,
  { emptyInARow, failed }: RunHistory,
): FailedCheck[] {
  const window = limits.errorWindow ?? DEFAULT_ERROR_WINDOW;
  const rate = failed.slice(0, window).filter(Boolean).length / window;
  return failed[0]
    ? reached(limits, "errorRate", rate)
    : reached(limits, "emptyReplies", emptyInARow);
}

/** When a person last resumed the agent from each check, in milliseconds. */
export type Resumptions = Partial<Record<LimitName, number>>;

export function findTripPastCooldown(
  trips: FailedCheck[],
  limits: Limits,
  resumptions: Resumptions,
  at: Date,
): FailedCheck | undefined {
  const cooldownMs = (limits.cooldownSeconds ?? DEFAULT_COOLDOWN_SECONDS) * 1000;
  return trips.find(({ subject }) => {
    const resumed = resumptions[subject];
    return resumed === undefined || at.getTime() >= resumed + cooldownMs;
  });
}
