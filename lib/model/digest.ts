import { createHash } from "node:crypto";

/** A short, stable hash of some strings. */
export function digest(...parts: string[]): string {
  return createHash("sha256").update(parts.join("\0")).digest("hex").slice(0, 20);
}
