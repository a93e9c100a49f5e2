import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { z } from "zod";
import { CommandError, hasCode } from "../command-error";

// A backup is gzip. Inside are a JSON header, then each table as the text of PostgreSQL's COPY.
// A NUL byte, which neither can hold, ends each part.

export const FORMAT = "holdpoint-backup";
export const VERSION = 1;
export const END_OF_PART = Buffer.from([0]);
export const CHUNK_BYTES = 256 * 1024;

const MOST_HEADER_CHUNKS = 16;

const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  createdAt: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()) })),
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
  /** Only one that Holdpoint generated, which its owner may never have seen. */
  secret: z.string().optional(),
});

export type BackupHeader = z.output<typeof headerSchema>;
export type BackupTable = BackupHeader["tables"][number];

export class BackupReader {
  private readonly file;
  private readonly chunks: AsyncIterator<Buffer>;
  private rest: Buffer | undefined;

  constructor(private readonly path: string) {
    this.file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
    // A failure of either stream comes out of the iterator.
    const text = pipeline(this.file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
    this.chunks = text[Symbol.asyncIterator]();
  }

  get bytesRead(): number {
    return this.file.bytesRead;
  }

  async header(): Promise<BackupHeader> {
    const chunks: Buffer[] = [];
    for await (const chunk of this.part()) {
      if (chunks.push(chunk) > MOST_HEADER_CHUNKS) throw this.unreadable();
    }
    const text = Buffer.concat(chunks).toString();
    if (!text.startsWith(`{"format":"${FORMAT}"`)) throw this.unreadable();
    const { data } = headerSchema.safeParse(JSON.parse(text));
    if (!data) throw new CommandError(`${this.path} needs a later version of Holdpoint.`);
    return data;
  }

  async *part(): AsyncGenerator<Buffer> {
    for (;;) {
      const chunk = await this.next();
      if (!chunk) throw this.unreadable();
      const end = chunk.indexOf(END_OF_PART);
      if (end !== -1) this.rest = chunk.subarray(end + 1);
      if (end !== 0 && chunk.length > 0) yield end === -1 ? chunk : chunk.subarray(0, end);
      if (end !== -1) return;
    }
  }

  /** The checksum comes last, so nothing read is to be trusted until this returns. */
  async finish(): Promise<void> {
    for (let chunk = await this.next(); chunk; chunk = await this.next()) {
      if (chunk.length > 0) throw this.unreadable();
    }
  }

  close(): void {
    this.file.destroy();
  }

  private async next(): Promise<Buffer | undefined> {
    const { rest } = this;
    this.rest = undefined;
    try {
      return rest ?? (await this.chunks.next()).value;
    } catch (error) {
      throw hasCode(error, "Z_DATA_ERROR", "Z_BUF_ERROR") ? this.unreadable() : error;
    }
  }

  private unreadable(): CommandError {
    return new CommandError(`${this.path} is not a Holdpoint backup, or is cut short or damaged.`);
  }
}
