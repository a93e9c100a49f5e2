"use client";

import { joinAction } from "@/app/(auth)/actions";
import { Field, Form } from "../ui/form";
import { NewPasswordField } from "./new-password-field";

export function JoinForm({
  token,
  hasAccount,
  name,
}: {
  token: string;
  hasAccount: boolean;
  name?: string;
}) {
  return (
    <Form
      action={(values) => joinAction(token, values)}
      submit={name ? "Set password" : "Join"}
      wide
      onDone={(slug) => location.assign(`/${slug}/inbox`)}
    >
      {hasAccount ? (
        <Field
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
          hint="You already have an account. Use its password."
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
