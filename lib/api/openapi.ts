import { z } from "zod";
import { AGENT_HEADER } from "../access/authenticate";
import { config } from "../platform/config";
import { problemSchema } from "./replies";
import type { Route } from "./route";

export type JsonSchema = z.core.JSONSchema.JSONSchema;
type Content = Record<string, { schema: JsonSchema }>;

export interface Parameter {
  name: string;
  in: "path" | "query" | "header";
  required?: boolean;
  description?: string;
  schema: JsonSchema;
}

export interface Operation {
  operationId: string;
  summary: string;
  description: string;
  tags: string[];
  security?: [];
  parameters?: Parameter[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, { description: string; content: Content }>;
}

export interface OpenApiDocument {
  openapi: string;
  info: { title: string; version: string };
  servers: { url: string }[];
  security: Record<string, []>[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, JsonSchema>; securitySchemes: object };
}

type Schemas = OpenApiDocument["components"]["schemas"];

/** Named schemas move into `schemas`. Replies are described as input is: open to new fields. */
function convert(schema: z.ZodType, schemas: Schemas): JsonSchema {
  const text = JSON.stringify(z.toJSONSchema(schema, { io: "input" }));
  const { $schema, $defs, ...converted }: JsonSchema = JSON.parse(
    text.replaceAll("#/$defs/", "#/components/schemas/"),
  );
  Object.assign(schemas, $defs);
  return converted;
}

function parametersOf(route: Route, schemas: Schemas): Parameter[] {
  const text: JsonSchema = { type: "string" };
  const inPath = /\{(\w+)\}/.exec(route.path)?.[1];
  const inQuery = route.query ? convert(route.query, schemas).properties : {};
  const headers = { ...route.headers };
  if (route.audience !== "Members") headers[AGENT_HEADER] = "With a fleet key: the agent's name.";
  return [
    ...(inPath ? [{ name: inPath, in: "path" as const, required: true, schema: text }] : []),
    ...Object.entries(inQuery as Schemas).map(([name, { description, ...schema }]) => {
      return { name, in: "query" as const, description, schema };
    }),
    ...Object.entries(headers).map(([name, description]) => {
      return { name, in: "header" as const, description, schema: text };
    }),
  ];
}

function operationOf(route: Route, schemas: Schemas): Operation {
  const json = (schema: z.ZodType): Content => ({
    "application/json": { schema: convert(schema, schemas) },
  });
  const successes = Object.entries(route.statuses ?? { 200: "Done." }).map(
    ([status, description]) => [status, { description, content: json(route.reply) }],
  );
  const problem = { "application/problem+json": { schema: convert(problemSchema, schemas) } };
  return {
    operationId: route.name,
    summary: route.summary,
    description: route.description,
    tags: route.audience === "Both" ? ["Agents", "Members"] : [route.audience],
    parameters: parametersOf(route, schemas),
    requestBody: route.body && {
      required: !route.body.safeParse({}).success || route.name === "raise",
      content: json(route.body),
    },
    responses: {
      ...Object.fromEntries(successes),
      default: { description: "A problem.", content: problem },
    },
  };
}

export function openApiDocument(routes: Route[]): OpenApiDocument {
  const schemas: Schemas = {};
  const paths: OpenApiDocument["paths"] = {};
  for (const route of routes) {
    const operation = operationOf(route, schemas);
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operation };
  }
  const healthy = {
    "application/json": { schema: convert(z.object({ status: z.literal("ok") }), schemas) },
  };
  paths["/health"] = {
    get: {
      operationId: "health",
      summary: "Check health",
      description: "200 once the server can take an escalation, and 503 while it cannot.",
      tags: ["Anyone"],
      security: [],
      responses: { 200: { description: "Ready.", content: healthy } },
    },
  };
  return {
    openapi: "3.1.0",
    info: { title: "Holdpoint API", version: "1" },
    servers: [{ url: `${config().url}/api/v1` }],
    security: [{ key: [] }],
    paths,
    components: { schemas, securitySchemes: { key: { type: "http", scheme: "bearer" } } },
  };
}
