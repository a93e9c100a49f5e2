import { createSecretFinder, notAfter } from "./detector";
import { isInsideIban } from "./ibans";

export const findEmails = createSecretFinder([
  {
    what: "email address",
    hint: "@",
    pattern: new RegExp(
      String.raw`${notAfter("\\p{L}\\d_.+\\\\\\-")}[\p{L}\d_.+\-]{1,64}@(?:[\p{L}\d\-]{1,63}\.){1,8}\p{L}{2,24}`,
      "gu",
    ),
  },
]);

// A bare run of digits is far more often an id, so a number needs a plus or a phone's grouping.
const INTERNATIONAL = String.raw`\+[1-9](?:[ .()-]{0,2}\d){7,14}`;
const NORTH_AMERICAN = String.raw`(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}`;
const WITH_TRUNK_ZERO = String.raw`0[1-9]\d{0,3}(?: \d{2,8}){1,4}`;

export const findPhones = createSecretFinder([
  {
    what: "phone number",
    hint: String.raw`\d`,
    pattern: new RegExp(
      String.raw`${notAfter("\\w.:/-")}(?:${INTERNATIONAL}|${NORTH_AMERICAN}|${WITH_TRUNK_ZERO})(?![\w:]|[.-]\d)`,
      "g",
    ),
    confirm: (found, { input, index }) =>
      found.replace(/\D/g, "").length >= (found.startsWith("+") ? 8 : 10) &&
      !isInsideIban(input, index),
  },
]);
