import { AuthCard } from "@/components/auth/auth-card";
import { SignInForm } from "@/components/auth/sign-in-form";
import { isSetUp } from "@/lib/access/setup";
import { config } from "@/lib/config";

/** Only ever an address of this installation. */
function destination(next: unknown): string {
  const { origin } = new URL(config().url);
  const url = typeof next === "string" ? URL.parse(next, origin) : null;
  return url?.origin === origin && !url.pathname.startsWith("//") ? url.pathname + url.search : "/";
}

export default async function SignInPage(props: { searchParams: Promise<{ next?: unknown }> }) {
  const { next } = await props.searchParams;
  if (!(await isSetUp())) {
    const lead =
      "Open the one-time link that the server printed when it started. It creates the first admin.";
    return <AuthCard title="Not set up yet" lead={lead} />;
  }
  return (
    <AuthCard title="Sign in" lead="No account? Ask an admin for an invitation.">
      <SignInForm destination={destination(next)} />
      <a href="/forgot-password" className="mt-3 block w-fit text-soft text-xs hover:underline">
        Forgot your password?
      </a>
    </AuthCard>
  );
}
