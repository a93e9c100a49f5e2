const START = /(?<![A-Za-z0-9])[A-Za-z]{2}\d\d/g;
const REST = /(?:[\p{Zs}-]?[A-Za-z0-9]){11,30}/uy;
const SHORTEST = 15;
const LONGEST_WRITTEN = 42;

function appendToRemainder(remainder: number, character: string): number {
  const value = Number.parseInt(character, 36);
  return (remainder * (value > 9 ? 100 : 10) + value) % 97;
}

/** Where the longest valid IBAN that starts here ends. Words that follow it read like more groups. */
function findIbanEnd(text: string, start: number): number | undefined {
  const opening = [...text.slice(start, start + 4)];
  REST.lastIndex = start + 4;
  let [length, remainder] = [4, 0];
  let end: number | undefined;
  for (const { 0: group, index } of (REST.exec(text)?.[0] ?? "").matchAll(/[A-Za-z0-9]+/g)) {
    length += group.length;
    remainder = [...group].reduce(appendToRemainder, remainder);
    if (length >= SHORTEST && opening.reduce(appendToRemainder, remainder) === 1) {
      end = start + 4 + index + group.length;
    }
  }
  return end;
}

/** An IBAN's groups can read as a card or a phone number, and it is what a payment's reviewer checks. */
export function isInsideIban(text: string, position: number): boolean {
  const from = Math.max(0, position - LONGEST_WRITTEN);
  const starts = [...text.slice(from, position).matchAll(START)];
  return starts.some(({ index }) => position < (findIbanEnd(text, from + index) ?? 0));
}

export function isIban(value: string): boolean {
  return /^[A-Z]{2}\d\d/.test(value) && findIbanEnd(value, 0) === value.length;
}
