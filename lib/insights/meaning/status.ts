import { singleton } from "../../singleton";

export interface ModelStatus {
  state: "off" | "loading" | "ready" | "failed";
  /** Its name or folder. */
  model?: string;
  reason?: string;
}

/** This process's model, for the settings page. */
export const modelStatus = singleton<{ current: ModelStatus }>("modelStatus", () => ({
  current: { state: "off" },
}));
