import { join } from "node:path";
import { readIfPresent } from "./files";
import { packageRoot } from "./paths";

type Manifest = Record<"staticRoutes" | "dynamicRoutes", { page: string; regex: string }[]>;

/** Returns the way from an address to its page's pattern, such as `/join/[token]`. */
export async function readConsoleRoutes(): Promise<(url: string) => string> {
  const text = await readIfPresent(join(packageRoot, ".next", "routes-manifest.json"));
  const { staticRoutes = [], dynamicRoutes = [] }: Partial<Manifest> = JSON.parse(text ?? "{}");
  const routes = [{ page: "/_next/*", regex: "^/_next/" }, ...staticRoutes, ...dynamicRoutes].map(
    ({ page, regex }) => ({ page, pattern: new RegExp(regex) }),
  );
  return (url) => {
    const [path = ""] = url.split("?");
    return routes.find(({ pattern }) => pattern.test(path))?.page ?? "other";
  };
}
