// An escape, a word, or any other character. Scripts that have no spaces go a character at a time.
const PIECE = /\\[nrt]|%[0-9A-Fa-f]{2}|[A-Za-z0-9\u00c0-\u024f\u0370-\u06ff]+|\S/g;
// Bounds the work at each place in a text. A longer phrase is found in overlapping stretches.
const LONGEST_STRETCH = 16;

interface Node<Label> {
  next?: Map<string, Node<Label>>;
  label?: Label;
}

/** Finds any number of phrases in one pass: as whole words, whatever their case and spacing. */
export class PhraseFinder<Label extends object> {
  private readonly root: Node<Label> = {};

  add(phrase: string, label: Label): void {
    const pieces = phrase.match(PIECE) ?? [];
    const lastStart = Math.max(0, pieces.length - LONGEST_STRETCH);
    for (let start = 0; start < lastStart; start += LONGEST_STRETCH - 1) {
      this.addStretch(pieces.slice(start, start + LONGEST_STRETCH), label);
    }
    this.addStretch(pieces.slice(lastStart), label);
  }

  /** Of the phrases that end at one place, gives the longest. */
  find(text: string): (Label & { start: number; end: number })[] {
    const found: (Label & { start: number; end: number })[] = [];
    if (!this.root.next) return found;
    const begun: { node: Node<Label>; start: number }[] = [];
    PIECE.lastIndex = 0;
    for (let match = PIECE.exec(text); match; match = PIECE.exec(text)) {
      const piece = match[0].toLowerCase();
      if (this.root.next.has(piece)) begun.push({ node: this.root, start: match.index });
      let kept = 0;
      let isFound = false;
      for (const phrase of begun) {
        const node = phrase.node.next?.get(piece);
        if (!node) continue;
        phrase.node = node;
        begun[kept++] = phrase;
        if (node.label && !isFound) {
          found.push({ start: phrase.start, end: PIECE.lastIndex, ...node.label });
          isFound = true;
        }
      }
      if (kept < begun.length) begun.length = kept;
    }
    return found;
  }

  private addStretch(pieces: string[], label: Label): void {
    let node = this.root;
    for (const piece of pieces.map((one) => one.toLowerCase())) {
      node.next ??= new Map();
      const child = node.next.get(piece) ?? {};
      node.next.set(piece, child);
      node = child;
    }
    node.label ??= label;
  }
}
