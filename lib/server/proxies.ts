import type { IncomingMessage } from "node:http";
import { BlockList, isIP } from "node:net";

/** What a request's forwarded headers are worth. */
export interface Proxies {
  isFromOne(request: IncomingMessage): boolean;
  clientAddress(request: IncomingMessage): string;
}

const familyOf = (address: string) => (isIP(address) === 6 ? "ipv6" : "ipv4");

export function trustProxies(entries: string[]): Proxies {
  const trusted = new BlockList();
  for (const [address = "", prefix] of entries.map((entry) => entry.split("/"))) {
    if (prefix) trusted.addSubnet(address, Number(prefix), familyOf(address));
    else trusted.addAddress(address, familyOf(address));
  }
  const isProxy = (address = ""): boolean =>
    entries.length > 0 && trusted.check(address, familyOf(address));

  return {
    isFromOne: ({ socket }) => isProxy(socket.remoteAddress),
    clientAddress({ socket, headers }) {
      // Each proxy adds whom it heard from at the end. Whatever comes before is the client's own word.
      const hops = String(headers["x-forwarded-for"] ?? "").split(",");
      let address = socket.remoteAddress ?? "";
      while (isProxy(address) && isIP(hops.at(-1)?.trim() ?? ""))
        address = String(hops.pop()).trim();
      return address;
    },
  };
}
