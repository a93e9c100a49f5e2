"use client";

import { useCounts } from "../live/queries";

/** For a select whose empty value means all of them. */
export function AgentOptions() {
  return (
    <>
      <option value="">Every agent</option>
      {useCounts().agents.map(({ name }) => (
        <option key={name}>{name}</option>
      ))}
    </>
  );
}
