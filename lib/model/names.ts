/** Whether a name fits a pattern in which `*` stands for any characters. It never backtracks. */
export function nameMatcher(pattern: string): (name: string) => boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return (name) => name === pattern;
  return (name) => {
    if (!name.startsWith(first)) return false;
    let done = first.length;
    for (const piece of middle) {
      const at = name.indexOf(piece, done);
      if (at === -1) return false;
      done = at + piece.length;
    }
    return name.length - last.length >= done && name.endsWith(last);
  };
}

/** Whether a name fits any of some such patterns. */
export function namesMatcher(patterns: readonly string[]): (name: string) => boolean {
  const matchers = patterns.map(nameMatcher);
  return (name) => matchers.some((matches) => matches(name));
}
