"use client";

import { Dialog } from "../ui/dialog";
import { Checkbox } from "../ui/form";
import { Kbd } from "./kbd";
import { setSingleKeys, singleKeysAreOn } from "./keys";

const KEYS: Record<string, [keys: string, does: string][]> = {
  Move: [
    ["j k", "Next and previous escalation"],
    ["/", "Search this list"],
    ["mod+k", "Search everything, or run a command"],
    ["Escape", "Leave a field, or close"],
  ],
  Answer: [
    ["1–9", "Choose an option or a verdict"],
    ["mod+Enter", "Send, and open the next escalation"],
    ["[ ]", "Previous and next question"],
    ["o", "Answer in your own words"],
    ["r", "Write a reply or note for the agent"],
  ],
  "Several at once": [
    ["x", "Select"],
    ["b", "Answer the selection, or this escalation's repeats"],
  ],
  Team: [
    ["c", "Claim or release"],
    ["a", "Assign"],
    ["s", "Snooze"],
    ["n", "Leave a private note"],
  ],
};

export default function KeyList({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <div className="space-y-4">
        {Object.entries(KEYS).map(([heading, lines]) => (
          <section key={heading}>
            <h3 className="mb-1 font-medium text-soft text-xs">{heading}</h3>
            <dl className="space-y-1">
              {lines.map(([keys, does]) => (
                <div key={keys} className="flex items-center justify-between gap-4">
                  <dt>{does}</dt>
                  <dd className="flex gap-1 text-soft">
                    {keys.split(" ").map((key) => (
                      <Kbd key={key} keys={key} spoken />
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
        <Checkbox
          label="Single-key shortcuts"
          hint="Turn these shortcuts off if speech input or a screen reader triggers them by accident."
          defaultChecked={singleKeysAreOn()}
          onChange={({ target }) => setSingleKeys(target.checked)}
        />
      </div>
    </Dialog>
  );
}
