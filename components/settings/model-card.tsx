import { CircleCheck } from "lucide-react";
import type { ModelStatus } from "@/lib/insights/meaning/status";
import { Card } from "../ui/card";
import { Notice } from "../ui/notice";

const WITHOUT = "Only the same wording, apart from ids, numbers and dates, counts as a repeat.";

export function ModelCard({ status: { state, model, reason } }: { status: ModelStatus }) {
  const sentences = {
    ready: `${model} is running, so reworded questions are grouped too.`,
    loading: `${model} is downloading or loading. Until then: ${WITHOUT}`,
    failed: `${model} could not be loaded, and is tried again every five minutes. ${WITHOUT}`,
    off: `The model is turned off. ${WITHOUT}`,
  };
  return (
    <Card
      title="Grouping by meaning"
      description="A small model on this server compares questions. It sends nothing out, and never answers. HOLDPOINT_MODEL chooses it."
    >
      <Notice
        tone={state === "ready" ? "good" : "caution"}
        icon={state === "ready" ? CircleCheck : undefined}
      >
        <p>{sentences[state]}</p>
        {reason && <p className="text-soft text-xs">{reason}</p>}
      </Notice>
    </Card>
  );
}
