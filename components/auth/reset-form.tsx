"use client";

import { useState } from "react";
import { requestPasswordResetAction } from "@/app/(auth)/actions";
import { Field, Form } from "../ui/form";

export function ResetForm() {
  const [asked, setAsked] = useState(false);
  if (asked) {
    return (
      <p role="status">
        If that address has an account, and Holdpoint has a mail server, an email is on its way. If
        no email arrives, ask whoever runs Holdpoint for a reset link.
      </p>
    );
  }
  return (
    <Form
      action={requestPasswordResetAction}
      submit="Email me a link"
      wide
      onDone={() => setAsked(true)}
    >
      <Field label="Email" name="email" type="email" autoComplete="username" />
    </Form>
  );
}
