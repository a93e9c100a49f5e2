import { Copies } from "./copies";
import { maskedMarker } from "./markers";
import { findSecrets, replaceSecrets } from "./secrets";
import { Vault } from "./vault";

/** For the timeline, where nothing can be revealed: secrets and copies of sealed values go for good. */
export function maskNote(note: string, sealed: string | null): string {
  const copies = new Copies(new Vault(sealed));
  const secrets = findSecrets(note);
  for (const { start, end, what } of secrets) copies.remember(note.slice(start, end), what);
  return replaceSecrets(note, secrets.concat(copies.find(note)), (_found, { what }) =>
    maskedMarker(what),
  );
}
