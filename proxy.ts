import { type NextRequest, NextResponse } from "next/server";

/** Layouts cannot see the address, and signing in must lead back to it. */
export function proxy({ headers, nextUrl }: NextRequest): NextResponse {
  const forwarded = new Headers(headers);
  const address = new URL(nextUrl);
  // Next's own, on a navigation within the page.
  if (address.searchParams.has("_rsc")) address.searchParams.delete("_rsc");
  forwarded.set("x-holdpoint-path", address.pathname + address.search);
  return NextResponse.next({ request: { headers: forwarded } });
}

export const config = { matcher: "/((?!api/|_next/).*)" };
