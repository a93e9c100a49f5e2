"use client";

import { useState } from "react";
import {
  removeTeamAction,
  saveTeamAction,
  setAvailabilityAction,
} from "@/app/(console)/[org]/settings/teams/actions";
import type { Routing } from "@/lib/routing/schema";
import { describeUses } from "@/lib/routing/uses";
import type { Colleague, Directory, Named } from "@/lib/settings/directory";
import { toggled } from "../answer/draft";
import { useAction } from "../live/use-action";
import { SettingsForm } from "../settings/settings-form";
import { useDraft } from "../settings/use-draft";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Card, Row, Rows } from "../ui/card";
import { ConfirmButton } from "../ui/confirm-button";
import { Dialog } from "../ui/dialog";
import { Checkbox, Field } from "../ui/form";

function listNamesIn(members: Colleague[], teamId: string): string {
  return members
    .filter(({ teamIds }) => teamIds.includes(teamId))
    .map(({ name }) => name)
    .join(", ");
}

function TeamDialog({
  team,
  members,
  onClose,
}: {
  team: Partial<Named>;
  members: Colleague[];
  onClose: () => void;
}) {
  const { org } = useWorkspace();
  const stored = {
    name: team.name ?? "",
    members: members.filter(({ teamIds }) => teamIds.includes(team.id ?? "")).map(({ id }) => id),
  };
  const draft = useDraft(stored);
  const ticked = draft.values.members;
  return (
    <Dialog title={team.name ?? "New team"} onClose={onClose}>
      <SettingsForm
        draft={draft}
        needs="manager"
        labels={{ name: "Name", members: "Members" }}
        descriptions={{ members: listNamesIn(members, team.id ?? "") }}
        save={(edits) =>
          saveTeamAction(org, team.id ? { id: team.id, ...edits } : draft.values, stored)
        }
        submit="Save team"
        onSaved={onClose}
      >
        <Field label="Name" name="name" {...draft.bind("name")} />
        {members.map(({ id, name, email }) => (
          <Checkbox
            key={id}
            label={name}
            hint={email}
            checked={ticked.includes(id)}
            onChange={() => draft.update({ members: toggled(ticked, id) })}
          />
        ))}
      </SettingsForm>
    </Dialog>
  );
}

export function TeamsCard({
  directory: { teams, members },
  routing,
}: {
  directory: Directory;
  routing: Routing;
}) {
  const { org, may } = useWorkspace();
  const [editing, setEditing] = useState<Partial<Named>>();
  return (
    <Card
      title="Teams"
      description="A routing rule can assign an escalation to a team, and any member of the team can answer it."
      action={may("manager") && <Button onClick={() => setEditing({})}>New team</Button>}
    >
      <Rows empty="No teams yet.">
        {teams.map((team) => (
          <Row
            key={team.id}
            title={team.name}
            detail={listNamesIn(members, team.id) || "No members"}
          >
            {may("manager") && (
              <>
                <Button variant="quiet" small onClick={() => setEditing(team)}>
                  Edit
                </Button>
                <ConfirmButton
                  label="Remove"
                  question={`Remove ${team.name}?`}
                  consequence={`${describeUses(routing, team.id)} Escalations waiting for this team go to the default owner. Those restricted to the team stay visible only to managers.`}
                  action={() => removeTeamAction(org, team.id)}
                />
              </>
            )}
          </Row>
        ))}
      </Rows>
      {editing && (
        <TeamDialog
          team={teams.find(({ id }) => id === editing.id) ?? editing}
          members={members}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Card>
  );
}

export function AwayCard({ members }: { members: Colleague[] }) {
  const { org, person, may } = useWorkspace();
  const act = useAction();
  return (
    <Card
      title="Who is away"
      description="While someone is away, their escalations go to the default owner and they get no email."
    >
      <Rows>
        {members.map(({ id, name, email, away }) => (
          <Row
            key={id}
            title={
              <>
                {name} {away && <Badge tone="caution">Away</Badge>}
              </>
            }
            detail={email}
          >
            {(may("manager") || id === person.id) && (
              <Button
                small
                onClick={() => act(() => setAvailabilityAction(org, { id, away: !away }), "Saved")}
              >
                {away ? "Mark as back" : "Mark as away"}
              </Button>
            )}
          </Row>
        ))}
      </Rows>
    </Card>
  );
}
