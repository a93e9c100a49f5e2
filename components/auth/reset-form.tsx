"use client";

import { useState } from "react";
import { requestPasswordResetAction } from "@/app/(auth)/actions";
import { Field, Form } from "../ui/form";

export function ResetForm() {
  const [asked, setAsked] = useState(false);
  if (asked) {
    return (
      <p role="status">
        If that address belongs to one organization, and that has a mail server, a link is on its
        way. Otherwise, whoever runs Holdpoint can set your password on the command line.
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
