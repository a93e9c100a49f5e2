"use client";

import type { DraftRule } from "@/lib/routing/schema";
import type { Directory } from "@/lib/settings/directory";
import { Checkbox, Field } from "../ui/form";
import { Toggles } from "../ui/toggles";
import { DestinationSelect, sharedChannels } from "./destinations";
import { LadderEditor } from "./ladder-editor";

interface Props {
  rule: DraftRule;
  directory: Directory;
  update: (change: Partial<DraftRule>) => void;
}

function Specialist({ rule: { specialist }, directory, update }: Props) {
  return (
    <div className="grid gap-3 sm:grid-cols-[1fr_10rem]">
      <Field
        label="First ask an agent"
        name="specialist.id"
        hint="The agent is asked only questions and blockers with a domain or capability gap, and never those that it raised itself."
      >
        {(control) => (
          <select
            {...control}
            value={specialist?.id ?? ""}
            onChange={({ target }) =>
              update({
                specialist: target.value
                  ? { id: target.value, minutes: specialist?.minutes ?? 5 }
                  : null,
              })
            }
          >
            <option value="">No, go straight to people</option>
            {directory.agents.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        )}
      </Field>
      {specialist && (
        <Field
          label="For minutes"
          name="specialist.minutes"
          type="number"
          step="any"
          value={specialist.minutes || ""}
          onChange={({ target }) =>
            update({ specialist: { ...specialist, minutes: Number(target.value) } })
          }
        />
      )}
    </div>
  );
}

export function DestinationFields({ rule, directory, update }: Props) {
  const { owner, channels, runbook, restricted, ladder } = rule;
  const options = sharedChannels(directory).map(({ id, name }) => ({ value: id, label: name }));
  return (
    <div className="space-y-4">
      <Field label="Assign to" name="owner">
        {({ id }) => (
          <DestinationSelect
            id={id}
            directory={directory}
            value={owner}
            none="The default owner"
            onChange={(chosen) =>
              update({ owner: chosen, restricted: restricted && chosen?.type === "team" })
            }
          />
        )}
      </Field>
      {owner?.type === "team" && (
        <Checkbox
          label="Restrict it to this team and managers"
          hint="The escalation then reaches only the channels that you choose."
          checked={restricted}
          onChange={() => update({ restricted: !restricted })}
        />
      )}
      <Specialist rule={rule} directory={directory} update={update} />
      <Checkbox
        label="Choose its channels"
        hint="Otherwise the usual channels are notified. Email always follows each person's preference."
        checked={channels !== null}
        onChange={() => update({ channels: channels ? null : [] })}
      />
      {channels && (
        <Toggles
          legend="Channels"
          options={options}
          chosen={channels}
          onChange={(chosen) =>
            update({ channels: chosen.filter((id) => options.some(({ value }) => value === id)) })
          }
        />
      )}
      <Field
        label="Runbook"
        name="runbook"
        type="url"
        required={false}
        placeholder="https://"
        value={runbook ?? ""}
        onChange={({ target }) => update({ runbook: target.value || null })}
      />
      <LadderEditor
        ladder={ladder}
        directory={directory}
        hint="If you add no steps, this routing rule uses the default ladder."
        onChange={(changed) => update({ ladder: changed })}
      />
    </div>
  );
}
