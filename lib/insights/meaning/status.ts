import { singleton } from "../../platform/singleton";

export interface ModelStatus {
  state: "off" | "loading" | "ready" | "failed";
  /** Its name or folder. */
  model?: string;
  reason?: string;
}

export interface ModelStatuses {
  embedding: ModelStatus;
  entailment: ModelStatus;
}

/** This process's models, for the settings page. */
export const modelStatus = singleton<{ current: ModelStatuses }>("modelStatus", () => ({
  current: { embedding: { state: "off" }, entailment: { state: "off" } },
}));
