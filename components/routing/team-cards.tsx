"use client";

import { useState } from "react";
import {
  removeTeamAction,
  saveTeamAction,
  setAvailabilityAction,
} from "@/app/(console)/[org]/settings/teams/actions";
import type { Colleague, Directory, Named } from "@/lib/policy/directory";
import { useAction } from "../live/use-action";
import { useSaved } from "../settings/use-saved";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Card, Row, Rows } from "../ui/card";
import { ConfirmButton } from "../ui/confirm-button";
import { Dialog } from "../ui/dialog";
import { Checkbox, Field, Form } from "../ui/form";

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
  const saved = useSaved();
  function onDone(): void {
    onClose();
    saved();
  }
  return (
    <Dialog title={team.name ?? "New team"} onClose={onClose}>
      <Form
        action={({ name, ...ticked }) =>
          saveTeamAction(org, { id: team.id, name, members: Object.keys(ticked) })
        }
        submit="Save team"
        onDone={onDone}
      >
        <Field label="Name" name="name" defaultValue={team.name} />
        {members.map(({ id, name, email, teamIds }) => (
          <Checkbox
            key={id}
            name={id}
            label={name}
            hint={email}
            defaultChecked={teamIds.includes(team.id ?? "")}
          />
        ))}
      </Form>
    </Dialog>
  );
}

export function TeamsCard({ directory: { teams, members } }: { directory: Directory }) {
  const { org, may } = useWorkspace();
  const [editing, setEditing] = useState<Partial<Named>>();
  const namesIn = (id: string): string =>
    members
      .filter(({ teamIds }) => teamIds.includes(id))
      .map(({ name }) => name)
      .join(", ");
  return (
    <Card
      title="Teams"
      description="A rule can assign to a team, and any of its members answers."
      action={may("manager") && <Button onClick={() => setEditing({})}>New team</Button>}
    >
      <Rows empty="No teams yet.">
        {teams.map((team) => (
          <Row key={team.id} title={team.name} detail={namesIn(team.id) || "No members"}>
            {may("manager") && (
              <>
                <Button variant="quiet" small onClick={() => setEditing(team)}>
                  Edit
                </Button>
                <ConfirmButton
                  label="Remove"
                  question={`Remove ${team.name}?`}
                  consequence="What waits on it goes to the default owner. What is restricted to it stays with managers."
                  action={() => removeTeamAction(org, team.id)}
                />
              </>
            )}
          </Row>
        ))}
      </Rows>
      {editing && (
        <TeamDialog team={editing} members={members} onClose={() => setEditing(undefined)} />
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
      description="What belongs to someone away goes to the default owner, and they get no email."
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
