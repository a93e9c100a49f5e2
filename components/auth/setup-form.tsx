"use client";

import { setUpAction } from "@/app/(auth)/actions";
import { Field, Form } from "../ui/form";
import { NewPasswordField } from "./new-password-field";

export function SetupForm({ token }: { token: string }) {
  return (
    <Form
      action={(values) => setUpAction(token, values)}
      submit="Create organization"
      wide
      onDone={(slug) => location.assign(`/${slug}/inbox`)}
    >
      <Field label="Organization" name="organization" autoComplete="organization" autoFocus />
      <Field label="Your name" name="name" autoComplete="name" />
      <Field label="Email" name="email" type="email" autoComplete="username" />
      <NewPasswordField />
    </Form>
  );
}
