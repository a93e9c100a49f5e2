"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useDeferredValue, useState } from "react";
import { mergeGroupsAction, splitGroupAction } from "@/app/(console)/[org]/groups/actions";
import type { FoundGroup, GroupDetail } from "@/lib/insights/grouping/browse";
import { plural } from "@/lib/platform/text";
import { readJson } from "../live/queries";
import { useAction } from "../live/use-action";
import { PageBody } from "../shell/page-body";
import { PageHeader } from "../shell/page-header";
import { useWorkspace } from "../shell/workspace";
import { Button, buttonClass } from "../ui/button";
import { Card, Row, Rows } from "../ui/card";
import { ItemsLink, OrgLink } from "../ui/org-link";
import { Prose } from "../value/text";
import { onFirstClick } from "./first-click";
import { LookAlikesCard } from "./look-alikes";

function MergeCard({ into }: { into: string }) {
  const { org } = useWorkspace();
  const act = useAction();
  const [typed, setTyped] = useState("");
  const q = useDeferredValue(typed.trim());
  const path = `groups?${new URLSearchParams({ q })}`;
  const { data } = useQuery({
    queryKey: [org, path],
    queryFn: () => readJson<FoundGroup[]>(org, path),
    enabled: q !== "",
    placeholderData: keepPreviousData,
  });
  return (
    <Card
      title="Merge"
      description="Find a group that asks for the same decision in other words, and merge it into this group."
    >
      <input
        type="search"
        aria-label="Find a group"
        placeholder="Words in its title"
        maxLength={200}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        className="control"
      />
      {q && data && (
        <div className="mt-3">
          <Rows empty="No other group has those words.">
            {data
              .filter(({ id }) => id !== into)
              .map(({ id, title, count }) => (
                <Row
                  key={id}
                  title={<Prose text={title} />}
                  detail={`${plural(count, "escalation")} with those words`}
                >
                  <Button
                    small
                    onClick={onFirstClick(() =>
                      act(() => mergeGroupsAction(org, id, into), "Merged"),
                    )}
                  >
                    Merge into this
                  </Button>
                </Row>
              ))}
          </Rows>
        </div>
      )}
    </Card>
  );
}

export function GroupEditor({ group: { id, title, wordings } }: { group: GroupDetail }) {
  const { org, may } = useWorkspace();
  const act = useAction();
  return (
    <>
      <PageHeader title={title} />
      <PageBody>
        <Card
          title="Wordings"
          description="These wordings are counted as one decision. If you split a wording off, its future repeats are kept apart too."
          action={
            <ItemsLink items={{ group: id }} className={buttonClass()}>
              See all
            </ItemsLink>
          }
        >
          <Rows>
            {wordings.map((wording) => (
              <Row
                key={wording.id}
                title={
                  <OrgLink path={`escalations/${wording.id}`} className="hover:underline">
                    <Prose text={wording.title} />
                  </OrgLink>
                }
                detail={`Asked ${plural(wording.count, "time")}`}
              >
                {may("operator") && wordings.length > 1 && (
                  <Button
                    small
                    onClick={onFirstClick(() =>
                      act(
                        () => splitGroupAction(org, wording.id, { group: id, wholeWording: true }),
                        "Split off",
                      ),
                    )}
                  >
                    Split off
                  </Button>
                )}
              </Row>
            ))}
          </Rows>
        </Card>
        <LookAlikesCard group={id} />
        {may("operator") && <MergeCard into={id} />}
      </PageBody>
    </>
  );
}
