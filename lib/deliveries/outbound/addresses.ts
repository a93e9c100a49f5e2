import { lookup } from "node:dns/promises";
import ipaddr from "ipaddr.js";
import { config } from "../../platform/config";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

class RefusedAddress extends Error {
  override name = "RefusedAddress";

  constructor(address: string) {
    super(
      `${address} is a private address. To reach it, start Holdpoint with HOLDPOINT_ALLOW_HOSTS=${address}.`,
    );
  }
}

export function isRefusedAddress(error: unknown): error is RefusedAddress {
  return error instanceof Error && error.name === "RefusedAddress";
}

/** `allowed` holds addresses and ranges. */
export function isReachable(address: string, allowed: readonly string[]): boolean {
  // Also unwraps an IPv4 address written as IPv6.
  const parsed = ipaddr.process(address);
  const isPublic =
    parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
  return (
    isPublic ||
    allowed.some((entry) => {
      if (!entry.includes("/")) return ipaddr.process(entry).toString() === parsed.toString();
      const range = ipaddr.parseCIDR(entry);
      return range[0].kind() === parsed.kind() && parsed.match(range);
    })
  );
}

/** The addresses to connect to. Callers use these and no others, so a name cannot change its answer. */
export async function reachableAddresses(
  host: string,
): Promise<{ address: string; family: number }[]> {
  const found = await lookup(host.replace(/^\[|\]$/g, ""), { all: true });
  const reachable = found.filter(({ address }) => isReachable(address, config().allowHosts ?? []));
  if (reachable.length === 0) throw new RefusedAddress(found[0]?.address ?? host);
  return reachable.sort((left, right) => left.family - right.family);
}
