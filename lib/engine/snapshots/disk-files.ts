import { createHash } from "node:crypto";
import { closeSync, constants, fstatSync, lstatSync, openSync, readlinkSync, readSync } from "node:fs";
import { memoize } from "../../model/collections.js";
import { codeOf, messageOf } from "../../model/errors.js";
import { folderOf } from "../../model/paths.js";
import { MOST_BYTES_READ } from "../limits.js";
import { diskPath } from "./listing.js";
import { TOO_LARGE, Unread, type Blob, type Loaded } from "./snapshot.js";

/** Bytes are kept between hashing and parsing up to this total; the rest is read again. */
const MOST_BYTES_KEPT = 192 * 1024 * 1024;
// Never follow a link, and never wait on a named pipe.
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

function readRegularFile(file: string | Buffer): Buffer | Unread {
  const descriptor = openSync(file, OPEN_FLAGS);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return new Unread("absent", "it is no longer a regular file");
    if (stats.size > MOST_BYTES_READ) return TOO_LARGE;
    const bytes = Buffer.allocUnsafe(stats.size);
    let size = 0;
    for (let got = 1; got > 0 && size < bytes.length; size += got)
      got = readSync(descriptor, bytes, size, bytes.length - size, size);
    return bytes.subarray(0, size);
  } finally {
    closeSync(descriptor);
  }
}

/** A file's bytes, or a symlink's target. */
function readEntry(file: string | Buffer): Buffer | Unread {
  try {
    return readRegularFile(file);
  } catch (error) {
    if (codeOf(error) === "ELOOP") return readlinkSync(file, "buffer");
    return new Unread("failure", messageOf(error).replace(/^\w+: |, \w+ '.*$/gs, ""));
  }
}

/** Reads files below `root`. Each is known by the id that git would give its bytes, so commits share its facts. */
export function diskFiles(root: string, hashName: string) {
  const kept = new Map<string, Buffer | Unread>();
  let keptBytes = 0;

  const isBehindLink: (folder: string) => boolean = memoize((folder) => {
    if (folder === "") return false;
    try {
      return isBehindLink(folderOf(folder)) || lstatSync(diskPath(root, folder)).isSymbolicLink();
    } catch {
      // Opening the file gives the cause.
      return false;
    }
  });
  const read = (path: string) =>
    isBehindLink(folderOf(path))
      ? new Unread("absent", "its folder is now a symlink")
      : readEntry(diskPath(root, path));
  const idOf = (bytes: Buffer) => createHash(hashName).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");

  const blobAt = memoize((path: string): Blob => {
    const content = read(path);
    const id = content instanceof Unread ? `unread ${path}` : idOf(content);
    const size = content instanceof Unread ? 0 : content.length;
    if (keptBytes + size <= MOST_BYTES_KEPT) {
      kept.set(id, content);
      keptBytes += size;
    }
    return { path, id };
  });

  function readAgain({ path, id }: Blob): Buffer | Unread {
    const content = read(path);
    return content instanceof Unread || idOf(content) === id
      ? content
      : new Unread("failure", "it changed during the run");
  }

  return { blobAt, load: (blob: Blob): Loaded => [blob, kept.get(blob.id) ?? readAgain(blob)] };
}
