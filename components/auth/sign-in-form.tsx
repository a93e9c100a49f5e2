"use client";

import { signInAction } from "@/app/(auth)/actions";
import { Field, Form } from "../ui/form";

export function SignInForm({ destination }: { destination: string }) {
  return (
    <Form action={signInAction} submit="Sign in" wide onDone={() => location.replace(destination)}>
      <Field label="Email" name="email" type="email" autoComplete="username" autoFocus />
      <Field label="Password" name="password" type="password" autoComplete="current-password" />
    </Form>
  );
}
