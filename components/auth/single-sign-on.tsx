"use client";

import { singleSignOnAction } from "@/app/(auth)/actions";
import { Form } from "../ui/form";

export function SingleSignOn({ destination }: { destination: string }) {
  return (
    <Form
      action={() => singleSignOnAction(destination)}
      submit="Continue with single sign-on"
      wide
      onDone={(provider) => location.replace(provider)}
    >
      {null}
    </Form>
  );
}
