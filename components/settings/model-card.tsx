import { CircleCheck } from "lucide-react";
import type { ModelStatus, ModelStatuses } from "@/lib/insights/meaning/status";
import { Card } from "../ui/card";
import { Notice } from "../ui/notice";

interface Props {
  name: string;
  status: ModelStatus;
  /** What happens while it runs, and while it does not. */
  running: string;
  missing: string;
}

function ModelNotice({ name, status: { state, model, reason }, running, missing }: Props) {
  const sentences = {
    ready: `The ${name} model, ${model}, is running. ${running}`,
    loading: `The ${name} model, ${model}, is downloading or loading. ${missing}`,
    failed: `The ${name} model, ${model}, could not be loaded, and is tried again every five minutes. ${missing}`,
    off: `The ${name} model is turned off. ${missing}`,
  };
  const isReady = state === "ready";
  return (
    <Notice tone={isReady ? "good" : "caution"} icon={isReady ? CircleCheck : undefined}>
      <p>{sentences[state]}</p>
      {reason && <p className="text-soft text-xs">{reason}</p>}
    </Notice>
  );
}

export function ModelCard({ status: { embedding, entailment } }: { status: ModelStatuses }) {
  return (
    <Card
      title="Grouping by meaning"
      description="Two small models on this server compare questions. They send no data elsewhere, and never answer an escalation. To choose other models, set HOLDPOINT_MODEL and HOLDPOINT_ENTAILMENT_MODEL."
    >
      <div className="space-y-2">
        <ModelNotice
          name="embedding"
          status={embedding}
          running="It finds wordings that look alike, for a person to confirm."
          missing="Only the same wording, apart from ids, numbers and dates, counts as a repeat."
        />
        {embedding.state === "ready" && (
          <ModelNotice
            name="entailment"
            status={entailment}
            running="Rewordings that pass its check are grouped without asking."
            missing="Rewordings are grouped only when a person confirms them, so fewer repeats are flagged."
          />
        )}
      </div>
    </Card>
  );
}
