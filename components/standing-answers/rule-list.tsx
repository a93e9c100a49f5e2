"use client";

import { revokeRuleAction } from "@/app/(console)/[org]/standing-answers/actions";
import { humanize, plural } from "@/lib/platform/text";
import type { PresentedRule } from "@/lib/standing-answers/schema";
import { PageBody } from "../shell/page-body";
import { PageHeader } from "../shell/page-header";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { buttonClass } from "../ui/button";
import { Card, Row, Rows } from "../ui/card";
import { ConfirmButton } from "../ui/confirm-button";
import { ItemsLink, OrgLink } from "../ui/org-link";
import { Time } from "../ui/time";
import { Passage } from "../value/passage";

/** `answers` is false for a plain instruction. */
type Listed = Omit<PresentedRule, "match" | "answer"> & { answers: boolean };

function RuleRow({ rule }: { rule: Listed }) {
  const { org, may } = useWorkspace();
  const { id, text, agent, owner, status, hits, answers, createdAt, expiresAt } = rule;
  const detail = (
    <>
      {status !== "active" && (
        <>
          <Badge>{humanize(status)}</Badge>{" "}
        </>
      )}
      {answers ? (
        <ItemsLink items={{ decidedBy: id, test: "false" }} className="link">
          Answered {plural(hits, "time")}
        </ItemsLink>
      ) : (
        "Instruction"
      )}{" "}
      · {agent ?? "every agent"} · by {owner} <Time at={createdAt} as="ago" />
      {status === "active" && expiresAt && (
        <>
          {" "}
          · expires <Time at={expiresAt} as="until" />
        </>
      )}
    </>
  );
  return (
    <Row title={<Passage text={text} className="font-normal" />} detail={detail}>
      {may("manager") && status === "active" && (
        <ConfirmButton
          label="Revoke"
          question="Revoke this standing answer?"
          consequence="The standing answer stops at once. Escalations that it has already decided stay decided."
          action={() => revokeRuleAction(org, id)}
        />
      )}
    </Row>
  );
}

export function RuleList({ rules }: { rules: Listed[] }) {
  const { may } = useWorkspace();
  const rows = (active: boolean) =>
    rules
      .filter(({ status }) => (status === "active") === active)
      .map((rule) => <RuleRow key={rule.id} rule={rule} />);
  const ended = rows(false);
  return (
    <>
      <PageHeader title="Standing answers" />
      <PageBody width="max-w-3xl">
        <Card
          title="In force"
          description="A standing answer decides matching escalations as soon as they are raised. Agents can also read standing answers as guidance."
          action={
            may("manager") && (
              <OrgLink path="standing-answers/new" className={buttonClass()}>
                New
              </OrgLink>
            )
          }
        >
          <Rows empty="There are no standing answers yet. The quickest way to create one is from a finding, or from an answered escalation in History.">
            {rows(true)}
          </Rows>
        </Card>
        {ended.length > 0 && (
          <Card title="Ended">
            <Rows>{ended}</Rows>
          </Card>
        )}
      </PageBody>
    </>
  );
}
