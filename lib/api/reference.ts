import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import { PROBLEMS } from "../platform/errors";
import type { JsonSchema, OpenApiDocument, Operation } from "./openapi";

type Html = ReturnType<typeof html>;

const STYLE = `
  :root { color-scheme: light dark; --line: #8884; --soft: light-dark(#5c5f6a, #a0a3ad); }
  body { font: 14px/1.55 system-ui, sans-serif; max-width: 54rem; margin: auto; padding: 2rem 1rem; }
  h2 { margin-top: 3rem; } h3 { margin: 2.25rem 0 .25rem; }
  a { color: light-dark(#4048c9, #9aa2ff); text-decoration: none; }
  code { font: 13px ui-monospace, monospace; } small { color: var(--soft); }
  table { width: 100%; border-collapse: collapse; table-layout: fixed; margin: .75rem 0; }
  td { padding: .4rem .75rem .4rem 0; border-top: 1px solid var(--line); vertical-align: top; overflow-wrap: anywhere; }
  td:last-child { width: 48%; }`;

export const REFERENCE_HEADERS = {
  "content-security-policy": `default-src 'none'; style-src 'sha256-${createHash("sha256").update(STYLE).digest("base64")}'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
  "x-frame-options": "DENY",
  "x-content-type-options": "nosniff",
};

function typeOf(schema: JsonSchema): Html {
  const name = schema.$ref?.split("/").at(-1);
  if (name) return html`<a href="#${name}">${name}</a>`;
  if (schema.enum) return html`${schema.enum.join(", ")}`;
  if (schema.anyOf)
    return html`${schema.anyOf.map((one, index) => html`${index > 0 && " or "}${typeOf(one)}`)}`;
  if (schema.type === "array") return html`list of ${typeOf(schema.items as JsonSchema)}`;
  if (schema.properties) return html`{${Object.keys(schema.properties).join(", ")}}`;
  return html`${schema.format ?? [schema.type ?? "any JSON"].flat().join(" or ")}`;
}

function row(name: string, remark: string, schema: JsonSchema, description?: string): Html {
  return html`<tr><td><code>${name}</code> <small>${remark}</small></td><td>${typeOf(schema)}</td><td>${description}</td></tr>`;
}

function fieldRows({ properties = {}, required = [] }: JsonSchema): Html[] {
  return Object.entries(properties as Record<string, JsonSchema>).map(([name, field]) =>
    row(name, required.includes(name) ? "required" : "", field, field.description),
  );
}

function section(
  method: string,
  path: string,
  operation: Operation,
  document: OpenApiDocument,
): Html {
  const sent = operation.requestBody?.content["application/json"]?.schema ?? {};
  const body = document.components.schemas[sent.$ref?.split("/").at(-1) ?? ""] ?? sent;
  const replies = Object.entries(operation.responses).filter(([status]) => status !== "default");
  return html`<h3 id="${operation.operationId}">${operation.summary}</h3>
    <code>${method.toUpperCase()} ${path}</code> <small>${operation.tags.join(", ")}</small>
    <p>${operation.description}</p>
    <table>
      ${operation.parameters?.map((one) => row(one.name, one.in, one.schema, one.description))}
      ${fieldRows(body)}
      ${replies.map(([status, { content, description }]) => row(status, "reply", content["application/json"]?.schema ?? {}, description))}
    </table>`;
}

/** The OpenAPI document as one page, with no script and nothing to fetch. */
export function referencePage(document: OpenApiDocument): Html {
  const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ method, path, operation })),
  );
  const shapes = Object.entries(document.components.schemas).filter(
    ([name]) => name !== "RaiseRequest",
  );
  return html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>${document.info.title}</title>
      <style>${raw(STYLE)}</style>
      <h1>${document.info.title}</h1>
      <p>Send JSON to <code>${document.servers[0]?.url}</code> with <code>Authorization: Bearer KEY</code>.
        This page is drawn from <a href="openapi.json">openapi.json</a>.</p>
      <ul>${operations.map(({ operation }) => html`<li><a href="#${operation.operationId}">${operation.summary}</a></li>`)}</ul>
      <h2>Requests</h2>
      ${operations.map(({ method, path, operation }) => section(method, path, operation, document))}
      <h2>Shapes</h2>
      ${shapes.map(([name, shape]) => html`<h3 id="${name}">${name}</h3><table>${fieldRows(shape)}</table>`)}
      <h2>Problem codes</h2>
      <table>${Object.entries(PROBLEMS).map(([code, { status, title }]) => html`<tr id="${code}"><td><code>${code}</code></td><td>${status}</td><td>${title}</td></tr>`)}</table>
    </html>`;
}
