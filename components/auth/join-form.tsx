"use client";

import { joinAction } from "@/app/(auth)/actions";
import { Field, Form } from "../ui/form";
import { NewPasswordField } from "./new-password-field";

export function JoinForm({
  token,
  hasAccount,
  name,
  submit,
}: {
  token: string;
  hasAccount: boolean;
  name?: string;
  submit: string;
}) {
  return (
    <Form
      action={(values) => joinAction(token, values)}
      submit={submit}
      wide
      onDone={(slug) => location.assign(slug ? `/${slug}/inbox` : "/")}
    >
      {hasAccount ? (
        <Field
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
          hint="You already have an account. Use its password, or reset it from the sign-in page first."
        />
      ) : (
        <>
          <Field label="Your name" name="name" defaultValue={name} autoComplete="name" autoFocus />
          <NewPasswordField />
        </>
      )}
    </Form>
  );
}
