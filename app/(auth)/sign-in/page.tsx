import { redirect } from "next/navigation";
import { currentSession } from "@/app/_server/session";
import { AuthCard } from "@/components/auth/auth-card";
import { SignInForm } from "@/components/auth/sign-in-form";
import { WaysIn } from "@/components/auth/ways-in";
import { Notice } from "@/components/ui/notice";
import { isSetUp } from "@/lib/access/setup";
import { config } from "@/lib/platform/config";

const REFUSALS = new Map<unknown, string>([
  [
    "unverified",
    "Your identity provider has not verified your email address. Use your work account, or ask whoever runs Holdpoint to check the provider's set-up.",
  ],
  [
    "another_identity",
    "Your email address is linked to another account at your identity provider. Ask whoever runs Holdpoint to unlink it.",
  ],
  ["uninvited", "That account is not a member here. Ask an admin for an invitation."],
]);

/** Only ever an address of this installation. */
function destination(next: unknown): string {
  const { origin } = new URL(config().url);
  const url = typeof next === "string" ? URL.parse(next, origin) : null;
  return url?.origin === origin && !url.pathname.startsWith("//") ? url.pathname + url.search : "/";
}

export default async function SignInPage(props: {
  searchParams: Promise<{ next?: unknown; error?: unknown }>;
}) {
  const { next, error } = await props.searchParams;
  if (!(await isSetUp())) {
    const lead = config().passwordsOff
      ? "Add the first admin with the command holdpoint member add."
      : "Open the one-time link that the server printed when it started. It creates the first admin.";
    return <AuthCard title="Not set up yet" lead={lead} />;
  }
  // Back from an identity provider's pages leads here too.
  const session = await currentSession().catch(() => undefined);
  if (session && error === undefined) redirect(destination(next));
  return (
    <AuthCard title="Sign in" lead="No account? Ask an admin for an invitation.">
      {error !== undefined && (
        <div className="mb-4">
          <Notice tone="danger" role="alert">
            {REFUSALS.get(error) ??
              "Signing in failed. Try again, or ask an admin to check the log."}
          </Notice>
        </div>
      )}
      <WaysIn destination={destination(next)}>
        <SignInForm destination={destination(next)} />
        <a href="/forgot-password" className="mt-3 block w-fit text-soft text-xs hover:underline">
          Forgot your password?
        </a>
      </WaysIn>
    </AuthCard>
  );
}
