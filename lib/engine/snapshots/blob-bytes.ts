import { hash } from "node:crypto";
import { closeSync, constants, fstatSync, openSync, readlinkSync, readSync } from "node:fs";
import { codeOf, messageOf } from "../../model/errors.js";
import { MOST_BYTES_READ } from "../limits.js";
import { TOO_LARGE, Unread } from "./snapshot.js";

/** A file's bytes, and the id that git would give them. */
export interface Hashed {
  id: string;
  bytes: Buffer;
}

// Never follow a link, and never wait on a named pipe.
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
const NOT_A_FILE = new Unread("absent", "it is no longer a regular file");
/** Kept free before each content, so that git's header and the content are hashed in one call. */
const HEADER_ROOM = 16;
const SLAB_BYTES = 4 * 1024 * 1024;

/** Reads files into shared slabs. A buffer, a `stat` and a hash object for each would cost more than the reading. */
export class BlobBytes {
  private slab = Buffer.alloc(0);
  private start = HEADER_ROOM;

  constructor(private readonly hashName: string) {}

  /** A symlink's bytes are its target. */
  read(file: string | Buffer): Hashed | Unread {
    try {
      return this.readRegularFile(file);
    } catch (error) {
      if (codeOf(error) === "EISDIR" || codeOf(error) === "ESPIPE") return NOT_A_FILE;
      if (codeOf(error) !== "ELOOP") return new Unread("failure", messageOf(error).replace(/^\w+: |, \w+ '.*$/gs, ""));
      const target = readlinkSync(file, "buffer");
      if (this.room <= target.length) this.newSlab(target.length);
      return this.seal(target.copy(this.slab, this.start));
    }
  }

  private get room(): number {
    return this.slab.length - this.start;
  }

  private newSlab(size: number): void {
    this.slab = Buffer.allocUnsafeSlow(Math.max(SLAB_BYTES, HEADER_ROOM + size + 1));
    this.start = HEADER_ROOM;
  }

  private readRegularFile(file: string | Buffer): Hashed | Unread {
    const descriptor = openSync(file, OPEN_FLAGS);
    try {
      for (let size = 0; ;) {
        if (size >= this.room) {
          const stats = fstatSync(descriptor);
          if (!stats.isFile()) return NOT_A_FILE;
          if (Math.max(stats.size, size) > MOST_BYTES_READ) return TOO_LARGE;
          this.newSlab(Math.max(stats.size, size));
          size = 0;
        }
        const got = readSync(descriptor, this.slab, this.start + size, this.room - size, size);
        if (got === 0) return this.seal(size);
        size += got;
      }
    } finally {
      closeSync(descriptor);
    }
  }

  private seal(size: number): Hashed {
    const { slab, start } = this;
    const header = `blob ${size}\0`;
    slab.write(header, start - header.length, "latin1");
    this.start += size + HEADER_ROOM;
    return {
      id: hash(this.hashName, slab.subarray(start - header.length, start + size)),
      bytes: slab.subarray(start, start + size),
    };
  }
}
