const MOST_EXPANSIONS = 256;
const INNERMOST = /\{([^{}]*,[^{}]*)\}/;

/** The words that `a.{js,ts}` stands for. Undefined where they are too many. */
export function expandBraces(pattern: string): string[] | undefined {
  const words = [];
  const pending = [pattern];
  for (let word; (word = pending.pop()) !== undefined;) {
    const group = INNERMOST.exec(word);
    if (group) {
      const [before, after] = [word.slice(0, group.index), word.slice(group.index + group[0].length)];
      for (const choice of (group[1] ?? "").split(",").reverse()) pending.push(before + choice + after);
    } else words.push(word);
    if (words.length + pending.length > MOST_EXPANSIONS) return undefined;
  }
  return [...new Set(words)];
}
