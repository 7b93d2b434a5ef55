import { ranger, type Range } from "../../../model/position.js";
import type { Reader, Span } from "../../../model/reader.js";

const TEST_MODULE =
  /^#\[cfg\((?:all\()?test\b.{0,80}\n(?:#\[.{0,200}\n){0,4}(?:pub )?mod \w{1,80} \{$|^if \(import\.meta\.vitest\b/m;

/** Rust and Vitest keep tests at the end of the file that they test. Gives the offset where they start, or Infinity. */
export function inlineTestsStart(text: string): number {
  return text.includes("#[cfg(") || text.includes("import.meta.vitest")
    ? (TEST_MODULE.exec(text)?.index ?? Infinity)
    : Infinity;
}

const TEST_ITEM =
  /^#\[(?:cfg\((?:all\()?test\b|(?:\w{1,40}::)?test\b).{0,80}\n(?:#\[.{0,200}\n){0,4}.{1,200}([{;}])$/gm;

/** Each top-level item of a Rust file that only its tests have. */
export function inlineTestsIn(text: string): Span[] {
  return [...text.matchAll(TEST_ITEM)].map(({ 0: head, 1: last, index: start }) => {
    const close = last === "{" ? text.indexOf("\n}", start) : -1;
    return { start, end: close === -1 ? start + head.length : close + 2 };
  });
}

export const inlineTestReader: Reader<Range> = {
  id: "inline-tests",
  wants: (text) => text.includes("test"),
  load: () =>
    Promise.resolve((text) => {
      const range = ranger(text);
      return inlineTestsIn(text).map(({ start, end }) => range(start, end));
    }),
};
