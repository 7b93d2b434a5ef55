/** One step of a pattern. */
export type Token =
  | { literal: string }
  /** One character that passes a test; `optional` and `repeats` loosen the count. */
  | { accepts(char: string): boolean; optional?: boolean; repeats?: boolean }
  /** Any number of whole folders. */
  | { folders: true };

function advance(token: Token, text: string, starts: number[]): number[] {
  if ("literal" in token) {
    return starts.filter((at) => text.startsWith(token.literal, at)).map((at) => at + token.literal.length);
  }
  const isStart = new Set(starts);
  const ends = [];
  let running = false;
  for (let at = starts[0] ?? Infinity; at <= text.length; at++) {
    if ("folders" in token) {
      if (isStart.has(at) || text[at - 1] === "/") ends.push(at);
      continue;
    }
    if (running || (token.optional && isStart.has(at))) ends.push(at);
    running = (isStart.has(at) || (running && token.repeats === true)) && token.accepts(text.charAt(at));
  }
  return ends;
}

/**
 * Every length at which the tokens match the start of a text. It tracks all positions at once, so unlike a regular
 * expression it never backtracks, whatever the pattern.
 */
export function matchLengths(tokens: readonly Token[], text: string): number[] {
  return tokens.reduce((starts, token) => advance(token, text, starts), [0]);
}

/** The test of a bracket expression such as `[a-z]` or `[!.]`, given without its brackets. */
export function characterClass(body: string): (char: string) => boolean {
  const negated = /^[!^]/.test(body);
  const ranges = [...body.slice(Number(negated)).matchAll(/(.)(?:-(.))?/gs)];
  return (char) => char !== "/" && negated !== ranges.some(([, low = "", high = low]) => low <= char && char <= high);
}
