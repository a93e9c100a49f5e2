const CHUNK_LENGTH = 4000;

/** Pieces that join back into the text, cut at a line end where there is one nearby. */
export function chunksOf(text: string): { start: number; text: string }[] {
  const chunks: { start: number; text: string }[] = [];
  for (let start = 0; start < text.length; ) {
    let piece = text.slice(start, start + CHUNK_LENGTH);
    if (start + piece.length < text.length) {
      const cut = [piece.lastIndexOf("\n"), piece.lastIndexOf(" ")].find(
        (place) => place > CHUNK_LENGTH / 2,
      );
      // Never between the halves of one character, or of one line end.
      piece = cut ? piece.slice(0, cut + 1) : piece.replace(/[\ud800-\udbff\r]$/, "");
    }
    chunks.push({ start, text: piece });
    start += piece.length;
  }
  return chunks;
}
