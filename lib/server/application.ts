import type { RequestListener, Server } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { api } from "../api/app";
import { guardConsole } from "./console-guard";
import { readConsoleRoutes } from "./console-routes";
import { observeRequest } from "./observe";
import { packageRoot } from "./paths";
import { trustProxies } from "./proxies";
import type { ServerSettings } from "./settings";

const API_PATH = /^\/api\/v1(?:[/?]|$)/;

export interface Application {
  handle: RequestListener;
  close(): Promise<void>;
}

/** The console and the API behind one handler. */
export async function loadApplication(
  settings: ServerSettings,
  httpServer: Server,
  dev: boolean,
): Promise<Application> {
  // Next and next-auth read these as they load.
  Object.assign(process.env, {
    NODE_ENV: dev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
    AUTH_URL: settings.url,
  });
  const { default: next } = await import("next");
  const hostname = new URL(settings.url).hostname;
  const app = next({ dev, dir: packageRoot, hostname, port: settings.port, httpServer });
  await app.prepare();

  const toNext = app.getRequestHandler();
  // With Hono's own Request and Response as the globals, Next's route handlers fail.
  const toApi = getRequestListener(api.fetch, { overrideGlobalObjects: false });
  const proxies = trustProxies(settings.trustProxy);
  const routeOf = await readConsoleRoutes();

  const toConsole: RequestListener = async (request, response) => {
    const { url = "" } = request;
    observeRequest(request, response, proxies, () => routeOf(url));
    const client = proxies.clientAddress(request);
    if (await guardConsole(request, response, { client, dev })) await toNext(request, response);
  };

  return {
    handle(request, response) {
      // Going through Next costs several times the API's own work, but reloads it on each change.
      if (dev || !API_PATH.test(request.url ?? "")) return toConsole(request, response);
      observeRequest(request, response, proxies);
      return toApi(request, response);
    },
    close: () => app.close(),
  };
}
