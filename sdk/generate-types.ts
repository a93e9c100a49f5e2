// Writes both SDKs' types from the OpenAPI document. With --check, fails if they are out of date.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { compile, type JSONSchema } from "json-schema-to-typescript";
import { api } from "../lib/api/app";
import type { JsonSchema, OpenApiDocument } from "../lib/api/openapi";
import { configure } from "../lib/platform/config";
import { python, pythonVariables } from "../scripts/python.mjs";

const NOTICE = "Written from the OpenAPI document by `npm run sdk:types`.";
const TYPESCRIPT_FILE = "sdk/typescript/src/api-types.ts";
const PYTHON_FILE = "sdk/python/src/holdpoint/api_types.py";

/** The named shapes that an agent sends or receives, and those that they refer to. */
function agentShapes({ paths, components }: OpenApiDocument): Record<string, JsonSchema> {
  const operations = Object.values(paths).flatMap((methods) => Object.values(methods));
  const shapes: Record<string, JsonSchema> = {};
  function collect(value: unknown): void {
    for (const [name] of JSON.stringify(value).matchAll(/(?<=#\/components\/schemas\/)\w+/g)) {
      if (name in shapes) continue;
      shapes[name] = components.schemas[name] ?? {};
      collect(shapes[name]);
    }
  }
  const own = operations.filter(({ operationId }) => !/promptise/i.test(operationId));
  collect(own.filter(({ tags }) => tags.includes("Agents")));
  return Object.fromEntries(
    Object.entries(shapes).sort(([left], [right]) => (left < right ? -1 : 1)),
  );
}

/** Spells out two things that the TypeScript generator would misread. */
function clarify(_key: string, value: JSONSchema | null): unknown {
  if (Array.isArray(value?.type) && value.properties) {
    const { type, description, ...object } = value;
    const anyOf = type.map((one) => (one === "object" ? { ...object, type: one } : { type: one }));
    return { description, anyOf };
  }
  const isAnyValue = typeof value?.description === "string" && Object.keys(value).length === 1;
  return isAnyValue ? { ...value, tsType: "unknown" } : value;
}

function pipe(input: string, program: string, parameters: string): string {
  const env = { ...process.env, ...pythonVariables };
  return execFileSync(program, parameters.split(" "), { input, env, encoding: "utf8" });
}

async function typescriptFrom(schema: JSONSchema): Promise<string> {
  const source = await compile(schema, "Shapes", {
    bannerComment: `// ${NOTICE}`,
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    unreachableDefinitions: true,
  });
  const tidy = source
    .replace(/^export interface Shapes \{\}\n/m, "")
    .replace(/( \*\n)? \* This interface was referenced by.*\n.*\n/g, "")
    .replaceAll("/**\n */\n", "\n")
    .replace(/\/\*\*\n *\* (.*)\n *\*\//g, "/** $1 */");
  return pipe(tidy, "node_modules/.bin/biome", `format --stdin-file-path=${TYPESCRIPT_FILE}`);
}

function pythonFrom(schema: JSONSchema): string {
  const source = pipe(
    JSON.stringify(schema),
    python,
    "-m datamodel_code_generator --input-file-type jsonschema --output-model-type typing.TypedDict --target-python-version 3.11 --skip-root-model --disable-timestamp --disable-future-imports --no-use-closed-typed-dict --strict-nullable --formatters builtin",
  ).replace(/^(#.*\n)+/, `"""${NOTICE}"""\n`);
  return pipe(source, python, `-m ruff format --stdin-filename ${PYTHON_FILE}`);
}

configure({ databaseUrl: "", secret: "", url: "", rateLimit: 0 });
const document: OpenApiDocument = await (await api.request("/api/v1/openapi.json")).json();
const text = JSON.stringify({ type: "object", definitions: agentShapes(document) }, clarify);
const schema = () => JSON.parse(text.replaceAll("#/components/schemas/", "#/definitions/"));

const files = {
  [TYPESCRIPT_FILE]: await typescriptFrom(schema()),
  [PYTHON_FILE]: pythonFrom(schema()),
};
for (const [file, source] of Object.entries(files)) {
  if (!process.argv.includes("--check")) writeFileSync(file, source);
  else if (readFileSync(file, "utf8") !== source) {
    throw new Error(`${file} no longer matches the API. Run \`npm run sdk:types\`.`);
  }
}
