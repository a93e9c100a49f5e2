import { stringifyJson } from "../../sdk/typescript/src/json";
import type { ListedTool, RpcResult } from "./messages";

// Given `structuredContent`, some clients show the model nothing else. So word of an edit goes there
// too, and the tool's output schema must leave room for it.

const FIELD = "holdpoint_review";
/** With any of these, a schema may refuse a field although its own `properties` name it. */
const INDIRECT_KEYWORDS = [
  "$ref",
  "allOf",
  "anyOf",
  "oneOf",
  "not",
  "if",
  "enum",
  "const",
  "maxProperties",
  "propertyNames",
  "patternProperties",
  "dependentSchemas",
];

/** Whether a result with remarks would still fit the tool's output schema, as the gate lists it. */
export function canCarryRemarks(tool: ListedTool | undefined): boolean {
  const schema = tool?.outputSchema;
  return !schema || (schema.type === "object" && !INDIRECT_KEYWORDS.some((name) => name in schema));
}

export function withRoomForRemarks(tool: ListedTool): ListedTool {
  const schema = tool.outputSchema;
  const isOpen = (schema?.additionalProperties ?? schema?.unevaluatedProperties ?? true) === true;
  if (!schema || isOpen || !canCarryRemarks(tool)) return tool;
  const description = "What a reviewer changed or added before the call ran.";
  const properties = { ...(schema.properties as object), [FIELD]: { type: "string", description } };
  return { ...tool, outputSchema: { ...schema, properties } };
}

export interface Remarks {
  text: string;
  tool: ListedTool | undefined;
}

export function addRemarks(result: RpcResult, { text, tool }: Remarks): void {
  const { structuredContent } = result;
  const content = Array.isArray(result.content) ? result.content : [];
  result.content = [...content, { type: "text", text }];
  if (structuredContent === undefined || !canCarryRemarks(tool)) return;
  if (structuredContent?.constructor === Object) {
    result.structuredContent = { ...structuredContent, [FIELD]: text };
  } else {
    // A list or a single value has no place for a field, and no schema asks for it.
    result.content.unshift({ type: "text", text: stringifyJson(structuredContent) });
    result.structuredContent = undefined;
  }
}
