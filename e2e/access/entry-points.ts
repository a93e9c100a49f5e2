import { readFileSync } from "node:fs";
import { join } from "node:path";
import { api } from "@/lib/api/app";
import { packageRoot } from "@/lib/server/paths";

// Read from the build and the API itself, so that nothing can be added without appearing here.

function manifest(name: string) {
  return JSON.parse(readFileSync(join(packageRoot, ".next", "server", name), "utf8"));
}

export function serverActions() {
  const actions: Record<string, { exportedName: string; workers: object }> = manifest(
    "server-reference-manifest.json",
  ).node;
  return Object.entries(actions).map(([id, { exportedName, workers }]) => {
    const [page = ""] = Object.keys(workers).sort((left, right) => left.length - right.length);
    return { name: exportedName, id, page: addressOf(page.replace(/^app/, "")) };
  });
}

function addressOf(file: string) {
  return file.replace(/\/\(\w+\)|\/(page|route)$/g, "") || "/";
}

export function entryPoints() {
  const files = Object.keys(manifest("app-paths-manifest.json")).filter(
    (file) => !file.startsWith("/_"),
  );
  return [
    ...files.map(addressOf),
    ...api.routes.map(({ method, path }) => `${method} ${path}`),
    ...serverActions().map(({ name }) => name),
  ];
}
