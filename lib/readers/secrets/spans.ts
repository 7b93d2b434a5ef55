import type { Span } from "../../model/reader.js";

/** Where a text holds credentials. The engine masks these stretches in all that it parses, caches or prints. */
export function secretSpans(text: string): Span[] {
  return [...text.matchAll(/\bgh[pousr]_([A-Za-z0-9]{36,255})/dg)].flatMap((match) => {
    const [start, end] = match.indices?.[1] ?? [];
    return start === undefined || end === undefined ? [] : [{ start, end }];
  });
}
