import { printParseErrorCode, visit } from "jsonc-parser";
import { invalid, isProblem, Problem } from "../errors";
import { humanize, shorten } from "../text";
import { formatPath, type Json, type JsonObject, type JsonPath, RawJson, setKey } from "./value";

export const MOST_LEVELS = 64;

interface ParseOptions {
  /** Where a repeated key is an error. Elsewhere its last value wins. */
  uniqueKeysUnder?: (path: JsonPath) => boolean;
  mostLevels?: number;
}

function exactNumber(value: number, written: string): number | RawJson {
  return String(value) === written ? value : new RawJson(written);
}

/** Parses strict JSON, keeping the digits of every number. */
export function parseJson(text: string, options: ParseOptions = {}): Json {
  const { uniqueKeysUnder, mostLevels = MOST_LEVELS } = options;
  const top: Json[] = [];
  const parents: (Json[] | JsonObject)[] = [];
  let current: Json[] | JsonObject = top;
  let key = "";

  const add = (value: Json): void => {
    if (Array.isArray(current)) current.push(value);
    else setKey(current, key, value);
  };
  const open = (container: Json[] | JsonObject, path: () => JsonPath): void => {
    if (parents.length >= mostLevels) {
      const where = shorten(formatPath(path().slice(0, 3)), 100);
      throw invalid(where, `Nested more than ${mostLevels} levels deep. Send it flatter.`);
    }
    add(container);
    parents.push(current);
    current = container;
  };
  const close = (): void => {
    current = parents.pop() ?? top;
  };

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, _line, _column, path) => open({}, path),
      onArrayBegin: (_offset, _length, _line, _column, path) => open([], path),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(name, _offset, _length, _line, _column, path) {
        key = name;
        if (uniqueKeysUnder && Object.hasOwn(current, name) && uniqueKeysUnder(path())) {
          const message = "This key appears twice, so the call is ambiguous. Send it once.";
          throw invalid(formatPath([...path(), name]), message);
        }
      },
      onLiteralValue(value: Json, offset, length) {
        const isNumber = typeof value === "number";
        add(isNumber ? exactNumber(value, text.slice(offset, offset + length)) : value);
      },
      onError(code, _offset, _length, line, column) {
        const cause = humanize(printParseErrorCode(code));
        throw new Problem("malformed_json", `${cause} at line ${line + 1}, column ${column + 1}.`);
      },
    },
    { disallowComments: true },
  );
  return top[0] as Json;
}

/** Matches every number but a short integer, and some strings too. */
const DELICATE_NUMBER = /(?:^|[:,[])\s*(?:-0|-?\d{1,15}[.eE]|-?\d{16})/;

/** For documents Holdpoint wrote, which wrap the caller's JSON in a few levels more. */
export function parseStored<Shape = Json>(text: string): Shape {
  if (!DELICATE_NUMBER.test(text)) return JSON.parse(text);
  return parseJson(text, { mostLevels: 4 * MOST_LEVELS }) as Shape;
}

/** The object or list that a string spells out, if it does. */
export function parseEmbedded(text: string): Json[] | JsonObject | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    // With a repeated key, the parsed form would show less than the text says.
    return parseJson(text.trim(), { uniqueKeysUnder: () => true }) as Json[] | JsonObject;
  } catch (error) {
    if (isProblem(error)) return undefined;
    throw error;
  }
}
