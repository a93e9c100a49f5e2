"use client";

import { AuthCard } from "@/components/auth/auth-card";
import { Button } from "@/components/ui/button";

export default function ErrorPage() {
  return (
    <AuthCard
      title="This page could not load"
      lead="The server or its database may be restarting. Your drafts are kept."
    >
      <Button onClick={() => location.reload()}>Try again</Button>
    </AuthCard>
  );
}
