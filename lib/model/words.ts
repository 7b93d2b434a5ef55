/** "1 file", "2,809 files". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** The source of a pattern, for the `u` flag, that matches `term` as a whole word. `_` parts words. */
export function wholeWordPattern(term: string): string {
  return String.raw`(?<![\p{L}\p{N}])${escapeRegExp(term).replace(/\s+/g, String.raw`\s{1,80}`)}(?![\p{L}\p{N}])`;
}

/** Quotes a word for a POSIX shell, so that a command shown to the user is safe to paste. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** Chinese, Japanese and Thai put no space between words, so their letters neither need a boundary nor undo one. */
const LETTER = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}]`;

/** Where a word may start, also after an escape such as `\n` or `%20`. For patterns with the `u` flag. */
export const WORD_START = String.raw`(?!(?<=${LETTER})(?<!\\[nrt]|%[\dA-Fa-f]{2})${LETTER})`;
export const WORD_END = `(?!(?<=${LETTER})${LETTER})`;
