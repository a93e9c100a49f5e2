import { AuthCard } from "@/components/auth/auth-card";
import { ResetForm } from "@/components/auth/reset-form";

export default function ForgotPasswordPage() {
  return (
    <AuthCard title="Forgot your password?" lead="Get a link on which to choose a new one.">
      <ResetForm />
    </AuthCard>
  );
}
