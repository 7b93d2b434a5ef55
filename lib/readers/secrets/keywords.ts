/** Keywords are looked up by their first three characters, so none may be shorter. */
const WINDOW = 3;
const SLOTS = 1 << 16;

const roll = (hash: number, code: number): number => ((hash << 6) ^ code) & (SLOTS - 1);

export type KeywordSearch<Value> = (text: string, visit: (value: Value, at: number, keyword: string) => void) => void;

/**
 * Finds every place of many keywords in one pass, in the order of the text. A table lookup for each character is
 * several times faster than one pattern with as many alternatives.
 */
export function keywordSearch<Value>(entries: Iterable<readonly [string, Value]>): KeywordSearch<Value> {
  const table = new Uint16Array(SLOTS);
  const buckets: { keyword: string; value: Value }[][] = [[]];
  for (const [keyword, value] of entries) {
    if (keyword.length < WINDOW) throw new Error(`the keyword "${keyword}" is too short`);
    let hash = 0;
    for (let index = 0; index < WINDOW; index++) hash = roll(hash, keyword.charCodeAt(index));
    buckets[(table[hash] ||= buckets.push([]) - 1)]?.push({ keyword, value });
  }
  return (text, visit) => {
    let hash = 0;
    for (let index = 0; index < text.length; index++) {
      hash = roll(hash, text.charCodeAt(index));
      const bucket = table[hash];
      if (!bucket) continue;
      const at = index + 1 - WINDOW;
      for (const { keyword, value } of buckets[bucket] ?? [])
        if (at >= 0 && text.startsWith(keyword, at)) visit(value, at, keyword);
    }
  };
}
