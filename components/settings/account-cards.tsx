"use client";

import {
  changePasswordAction,
  endSignInAction,
  renameSelfAction,
} from "@/app/(console)/[org]/settings/account/actions";
import type { SignIn } from "@/lib/generated/prisma/client";
import { NewPasswordField } from "../auth/new-password-field";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { Card, Row, Rows } from "../ui/card";
import { ConfirmButton } from "../ui/confirm-button";
import { Field, Form } from "../ui/form";
import { Time } from "../ui/time";
import { SettingsForm } from "./settings-form";
import { useDraft } from "./use-draft";
import { useSaved } from "./use-saved";

export function ProfileCard() {
  const { person } = useWorkspace();
  const stored = { name: person.name };
  const draft = useDraft(stored);
  return (
    <Card title="Profile" description={`Signed in as ${person.email}.`}>
      <SettingsForm
        draft={draft}
        needs="viewer"
        labels={{ name: "Name" }}
        save={() => renameSelfAction(draft.values, stored)}
      >
        <Field
          label="Name"
          name="name"
          {...draft.bind("name")}
          hint="Agents and colleagues see this name beside your decisions."
        />
      </SettingsForm>
    </Card>
  );
}

export function PasswordCard() {
  const saved = useSaved();
  function onDone(_value: unknown, form: HTMLFormElement): void {
    form.reset();
    saved();
  }
  return (
    <Card
      title="Password"
      description="Changing your password signs you out everywhere else. Your personal tokens keep working until you revoke them."
    >
      <Form action={changePasswordAction} submit="Change password" onDone={onDone}>
        <Field
          label="Current password"
          name="current"
          type="password"
          autoComplete="current-password"
        />
        <NewPasswordField label="New password" />
      </Form>
    </Card>
  );
}

export function SignInsCard({ signIns, currentId }: { signIns: SignIn[]; currentId: string }) {
  return (
    <Card title="Sign-ins" description="A sign-in lasts 30 days, unless you end it sooner.">
      <Rows>
        {signIns.map(({ id, device, createdAt }) => (
          <Row
            key={id}
            title={device}
            detail={
              <>
                Signed in <Time at={createdAt} as="ago" />
              </>
            }
          >
            {id === currentId ? (
              <Badge>This browser</Badge>
            ) : (
              <ConfirmButton
                label="Sign out"
                question={`Sign out ${device}?`}
                consequence="That browser loses access at once."
                action={() => endSignInAction(id)}
              />
            )}
          </Row>
        ))}
      </Rows>
    </Card>
  );
}
