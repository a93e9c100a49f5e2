import { plural } from "@/lib/platform/text";
import type { LadderStep } from "@/lib/routing/schema";
import type { Directory, Named } from "@/lib/settings/directory";

export type Destination = Pick<LadderStep, "type" | "id">;

export function sharedChannels({ channels }: Directory): Named[] {
  return channels.filter(({ isShared }) => isShared);
}

export function nameOf({ members, teams, agents, channels }: Directory, id: string): string {
  return (
    [...members, ...teams, ...agents, ...channels].find((one) => one.id === id)?.name ?? "(removed)"
  );
}

export function describeLadder(directory: Directory, ladder: LadderStep[]): string {
  return ladder
    .map(
      ({ id, afterMinutes }) => `${nameOf(directory, id)} after ${plural(afterMinutes, "minute")}`,
    )
    .join(", then ");
}

interface Props<Value> {
  id?: string;
  label?: string;
  directory: Directory;
  value: Value | null;
  /** What choosing nothing means. Without it, something must be chosen. */
  none?: string;
  withChannels?: boolean;
  onChange: (value: Value | null) => void;
}

export function DestinationSelect<Value extends Destination>({
  id,
  label,
  directory,
  value,
  none,
  withChannels,
  onChange,
}: Props<Value>) {
  const groups = [
    ["People", "user", directory.members.filter(({ role }) => role !== "viewer")],
    ["Teams", "team", directory.teams],
    ["Channels", "channel", withChannels ? sharedChannels(directory) : []],
  ] as const;
  const chosen = value ? `${value.type} ${value.id}` : "";
  const isListed =
    !value || groups.some(([, , entries]) => entries.some((entry) => entry.id === value.id));
  function choose(option: string): void {
    const [type, chosenId] = option.split(" ");
    onChange(type ? ({ type, id: chosenId } as Value) : null);
  }
  return (
    <select
      id={id}
      aria-label={label}
      value={chosen}
      onChange={({ target }) => choose(target.value)}
      className="control"
    >
      {none && <option value="">{none}</option>}
      {!isListed && <option value={chosen}>(no longer available)</option>}
      {groups
        .filter(([, , entries]) => entries.length > 0)
        .map(([heading, type, entries]) => (
          <optgroup key={type} label={heading}>
            {entries.map((entry) => (
              <option key={entry.id} value={`${type} ${entry.id}`}>
                {entry.name}
              </option>
            ))}
          </optgroup>
        ))}
    </select>
  );
}
