"use client";

import { useState } from "react";
import {
  confirmLookAlikeAction,
  refuseLookAlikeAction,
} from "@/app/(console)/[org]/groups/actions";
import type { LookAlikeOffer, OfferedWording } from "@/lib/insights/grouping/look-alikes";
import { plural, shorten } from "@/lib/platform/text";
import { usePolled } from "../live/queries";
import { useAction } from "../live/use-action";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { OrgLink } from "../ui/org-link";
import { Prose } from "../value/text";
import { onFirstClick } from "./first-click";

export const LOOK_ALIKES_TITLE = "Is this the same decision?";

const POLL_MS = 15_000;

function Side({ side }: { side: OfferedWording }) {
  const { escalationId, group, title, question, options, count } = side;
  return (
    <div className="wrap-anywhere min-w-0 rounded-lg bg-inset px-3 py-2">
      <OrgLink path={`escalations/${escalationId}`} className="font-medium hover:underline">
        <Prose text={title} />
      </OrgLink>
      {question && (
        <p>
          <Prose text={shorten(question, 300)} />
        </p>
      )}
      <p className="text-soft text-xs">
        <OrgLink path={`groups/${group}`} className="underline">
          {plural(count, "escalation")} in its group
        </OrgLink>
        {options && <Prose text={` · Options: ${shorten(options, 200)}`} />}
      </p>
    </div>
  );
}

export function Offers({ offers }: { offers: LookAlikeOffer[] }) {
  const { org, may } = useWorkspace();
  const act = useAction();
  const [isBusy, setBusy] = useState(false);

  async function answer(
    { sides }: LookAlikeOffer,
    action: typeof confirmLookAlikeAction,
    done: string,
  ) {
    setBusy(true);
    const seen = sides.map(({ group, signature }) => ({ group, signature }));
    await act(() => action(org, seen), done);
    setBusy(false);
  }

  return (
    <ul aria-label="Look-alikes" className="@container divide-y">
      {offers.map((offer) => (
        <li
          key={offer.sides.map(({ signature }) => signature).join()}
          className="space-y-2 py-3 first:pt-0 last:pb-0"
        >
          <div className="grid @lg:grid-cols-2 gap-2">
            {offer.sides.map((side) => (
              <Side key={side.signature} side={side} />
            ))}
          </div>
          {offer.differInDetails && (
            <p className="text-soft text-xs">
              Their options, headers or calls differ too. Open both before you confirm.
            </p>
          )}
          {may("operator") && (
            <div className="flex flex-wrap gap-2">
              <Button
                small
                disabled={isBusy}
                onClick={onFirstClick(() => answer(offer, confirmLookAlikeAction, "Merged"))}
              >
                Same decision
              </Button>
              <Button
                small
                disabled={isBusy}
                onClick={onFirstClick(() => answer(offer, refuseLookAlikeAction, "Kept apart"))}
              >
                Different decisions
              </Button>
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

/** The offers of one group, or else of the whole organization. Nothing is drawn without any. */
export function LookAlikesCard({ group }: { group?: string }) {
  const { data } = usePolled<LookAlikeOffer[]>(
    `look-alikes${group ? `?group=${group}` : ""}`,
    POLL_MS,
  );
  if (!data?.length) return null;
  return (
    <Card
      title={LOOK_ALIKES_TITLE}
      description="The escalations in each pair only look alike, so they are counted separately. Confirm a pair if one standing answer should settle both."
    >
      <Offers offers={data} />
    </Card>
  );
}
