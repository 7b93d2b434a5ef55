import type { Position } from "./position.js";

/** Wrong usage, wrong config or a failure of git: shown as its message alone, with exit code 2. */
export class CannotCheck extends Error {
  constructor(message: string, where?: { path: string } & Partial<Position>) {
    super(where ? `${where.path}:${where.line ?? 1}: ${message}` : message);
  }
}

/** Thrown by a reader to refuse a file, with the limit in words: a warning, and the rest is still checked. */
export class PastLimit extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as ENOENT. */
export function codeOf(error: unknown): unknown {
  return typeof error === "object" && error !== null && "code" in error ? error.code : undefined;
}
