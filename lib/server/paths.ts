import { fileURLToPath } from "node:url";

/** The bundle goes to dist/server, as deep as this file, so one path serves both. */
export const packageRoot = fileURLToPath(new URL("../..", import.meta.url));
