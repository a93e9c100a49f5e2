import type { ReactNode } from "react";
import { config } from "@/lib/platform/config";
import { SingleSignOn } from "./single-sign-on";

/** Single sign-on where it is set up, and the password form unless passwords are off. */
export function WaysIn({ destination, children }: { destination: string; children: ReactNode }) {
  const { singleSignOn, passwordsOff } = config();
  return (
    <>
      {singleSignOn && <SingleSignOn destination={destination} />}
      {singleSignOn && !passwordsOff && (
        <p className="my-4 flex items-center gap-3 text-soft text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
          or
        </p>
      )}
      {!passwordsOff && children}
    </>
  );
}
