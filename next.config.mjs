/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  // Types are checked by `npm run typecheck`; a first start should not wait for them.
  typescript: { ignoreBuildErrors: true },
  // Left external, these become symlinks in the build, which `npm pack` drops.
  transpilePackages: ["pg", "@prisma/client", "pino"],
  // So would this, which cannot be bundled. Pino uses it only for transports, and there are none.
  turbopack: { resolveAlias: { "thread-stream": "node:stream" } },
  // Otherwise 127.0.0.1 becomes localhost, and single sign-on returns to a host without its cookies.
  skipProxyUrlNormalize: true,
  experimental: {
    // Room for the largest edit, escaped once more as an action's argument.
    serverActions: { bodySizeLimit: "3mb" },
    // A replica that serves only agents never needs the pages in memory.
    preloadEntriesOnStart: false,
  },
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        { key: "X-Frame-Options", value: "DENY" },
        { key: "X-Content-Type-Options", value: "nosniff" },
        { key: "Referrer-Policy", value: "same-origin" },
      ],
    },
  ],
};
