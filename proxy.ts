import { type NextRequest, NextResponse } from "next/server";

/** Layouts cannot see the address, and signing in must lead back to it. */
export function proxy({ headers, nextUrl }: NextRequest): NextResponse {
  const forwarded = new Headers(headers);
  forwarded.set("x-holdpoint-path", nextUrl.pathname + nextUrl.search);
  return NextResponse.next({ request: { headers: forwarded } });
}

export const config = { matcher: "/((?!api/|_next/).*)" };
