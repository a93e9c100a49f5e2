import { buttonClass } from "../ui/button";
import { AuthCard } from "./auth-card";

export function DeadLink() {
  return (
    <AuthCard
      title="This link no longer works"
      lead="It was already used, has expired or was withdrawn."
    >
      <a href="/" className={buttonClass()}>
        Continue to Holdpoint
      </a>
    </AuthCard>
  );
}
