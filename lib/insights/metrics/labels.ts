import {
  CONFIDENCE_BANDS,
  REVIEW_BANDS,
  URGENCIES,
  WAY_LABELS,
  type Way,
} from "../../escalations/vocabulary";
import { humanize } from "../../platform/text";
import type { Dimension } from "../ledger/facts";

interface Labelling {
  label: (value: string) => string | undefined;
  /** A natural order. Without one, the largest row is first. */
  rank?: (value: string) => number;
}

/** How to word a dimension's values, where they are neither names nor the ids of names. */
export const LABELLINGS: Partial<Record<Dimension, Labelling>> = {
  kind: { label: humanize },
  urgency: { label: humanize, rank: (value) => (URGENCIES as readonly string[]).indexOf(value) },
  gap: { label: (gap) => (gap === "none" ? "Not given" : humanize(gap)) },
  way: { label: (way) => WAY_LABELS[way as Way] },
  reviewBand: { label: (band) => REVIEW_BANDS.labels[Number(band)], rank: Number },
  confidenceBand: { label: (band) => CONFIDENCE_BANDS.labels[Number(band)], rank: Number },
};
