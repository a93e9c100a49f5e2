import { memo } from "react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { formatDuration } from "@/lib/platform/text";
import { ExternalLink } from "../value/external-link";
import { Passage } from "../value/passage";
import { ExactText, Prose } from "../value/text";
import { Section } from "./section";

function factsOf({ key, run, labels = {}, validFor, kind }: Escalation): [string, string][] {
  const facts = [
    ["Key", key],
    ["Run", run && (run.step ? `${run.id}, step ${run.step}` : run.id)],
    [
      "Valid for",
      kind === "approval" && validFor && `${formatDuration(validFor * 1000)} after approval`,
    ],
    ...Object.entries(labels),
  ];
  return facts.filter((fact): fact is [string, string] => !!fact[1]);
}

/** What follows the evidence and the guess. */
export const ReviewFooter = memo(function Trailer({ escalation }: { escalation: Escalation }) {
  const { preconditions = [], links = [] } = escalation;
  const facts = factsOf(escalation);
  return (
    <>
      {preconditions.length > 0 && (
        <Section title="Must still be true" aside="The agent re-checks these before it acts.">
          <ul className="list-disc space-y-0.5 ps-5 marker:text-soft">
            {[...preconditions.entries()].map(([place, text]) => (
              <li key={place}>
                <Passage text={text} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      {links.length > 0 && (
        <Section title="Links">
          <ul className="wrap-anywhere space-y-0.5">
            {[...links.entries()].map(([place, { title, url }]) => (
              <li key={place}>
                <ExternalLink href={url}>{title ? <Prose text={title} /> : url}</ExternalLink>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {facts.length > 0 && (
        <Section title="Details">
          <dl className="wrap-anywhere grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4 gap-y-0.5">
            {[...facts.entries()].map(([place, [name, value]]) => (
              <div key={place} className="contents">
                <dt className="text-soft">
                  <Prose text={name} />
                </dt>
                <dd>
                  <ExactText text={value} />
                </dd>
              </div>
            ))}
          </dl>
        </Section>
      )}
    </>
  );
});
