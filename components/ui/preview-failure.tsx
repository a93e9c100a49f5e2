import type { ActionFailure } from "@/lib/platform/action-result";
import { Button } from "./button";
import { explainFailure } from "./form-errors";
import { Notice } from "./notice";

export function PreviewFailure({ failure, retry }: { failure: ActionFailure; retry: () => void }) {
  return (
    <Notice tone="danger">
      <p>{explainFailure(failure)}</p>
      {failure.code !== "invalid_input" && (
        <Button small onClick={retry}>
          Try again
        </Button>
      )}
    </Notice>
  );
}
