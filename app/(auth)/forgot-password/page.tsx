import { AuthCard } from "@/components/auth/auth-card";
import { ResetForm } from "@/components/auth/reset-form";

export default function ForgotPasswordPage() {
  return (
    <AuthCard
      title="Forgot your password?"
      lead="Ask for a link that lets you choose a new password."
    >
      <ResetForm />
    </AuthCard>
  );
}
