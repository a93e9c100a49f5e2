import { AuthCard } from "@/components/auth/auth-card";
import { buttonClass } from "@/components/ui/button";

export default function NotFound() {
  return (
    <AuthCard title="Not found" lead="This page does not exist, or you are not allowed to see it.">
      <a href="/" className={buttonClass()}>
        Go to the inbox
      </a>
    </AuthCard>
  );
}
