import fc from "fast-check";

// Generates JSON as text, since no JavaScript value can say `0.10`.

export const SEED = 2027;

const number = fc.oneof(
  fc.constantFrom(
    "0.10",
    "-0",
    "1e400",
    "1E-400",
    "2512292042121000001",
    "1.0",
    "9007199254740993",
  ),
  fc.stringMatching(/^-?(0|[1-9][0-9]{0,25})(\.[0-9]{1,25})?([eE][+-]?[0-9]{1,3})?$/),
);

const oddCharacter = fc.constantFrom(...'\0"\\/\n\u2028\ufeff\u202e$', "\ud800", "\udfff", "🙂");
const anyCharacter = fc.string({ unit: "binary", minLength: 1, maxLength: 1 });

export const oddText = fc.oneof(
  fc.string({ unit: fc.oneof(oddCharacter, anyCharacter) }),
  fc.constantFrom(
    "__proto__",
    "constructor",
    "toJSON",
    "text",
    '{"a": 1}',
    "[hidden: x #00000000]",
  ),
);

/** Compact JSON, written as Holdpoint writes it, so that equal means the very same text. */
export function jsonText(text: fc.Arbitrary<string> = oddText): fc.Arbitrary<string> {
  const string = text.map((value) => JSON.stringify(value));
  // JavaScript puts keys that are whole numbers first, which is equal JSON but other text.
  const key = string.filter((written) => !/^"\d+"$/.test(written));
  return fc.letrec<Record<string, string>>((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(number, string, fc.constantFrom("null", "true", "false")),
      tie("list"),
      tie("object"),
    ),
    list: fc.array(tie("value"), { maxLength: 4 }).map((items) => `[${items}]`),
    object: fc
      .uniqueArray(fc.tuple(key, tie("value")), { maxLength: 4, selector: ([name]) => name })
      .map((entries) => `{${entries.map((entry) => entry.join(":"))}}`),
  })).value;
}
