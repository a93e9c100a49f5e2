import type { Urgency } from "../generated/prisma/enums";
import { DAY_MS } from "../platform/clock";

/** Seconds that an escalation may wait before it is flagged. */
export type Targets = Record<Urgency, number>;

export interface Thresholds {
  /** How far back repeats, agreement and findings look. */
  windowDays: number;
  repeatCount: number;
  /** The least 95% Wilson lower bound at which people reliably accept a suggestion. */
  agreement: number;
  rubberStampSeconds: number;
  /** How alike in meaning, from 0 to 1, a wording must be to a group to join it. */
  similarity: number;
}

export const DEFAULT_TARGETS: Targets = { high: 15 * 60, normal: 4 * 3600, low: 24 * 3600 };

const DEFAULT_THRESHOLDS: Thresholds = {
  windowDays: 30,
  repeatCount: 3,
  agreement: 0.8,
  rubberStampSeconds: 3,
  similarity: 0.7,
};

// The columns hold only what someone changed.

export function thresholdsOf(organization: { thresholds: unknown }): Thresholds {
  return { ...DEFAULT_THRESHOLDS, ...(organization.thresholds as Partial<Thresholds>) };
}

/** Later owners override earlier ones: the organization, then the agent. */
export function targetsOf(...owners: { targets: unknown }[]): Targets {
  return Object.assign({ ...DEFAULT_TARGETS }, ...owners.map(({ targets }) => targets));
}

export function windowStart(organization: { thresholds: unknown }, at: Date): Date {
  return new Date(at.getTime() - thresholdsOf(organization).windowDays * DAY_MS);
}
