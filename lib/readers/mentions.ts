import type { Reader } from "../model/reader.js";
import { escapeRegExp } from "../model/words.js";

/** Which of `words` a text holds as a word of its own, in any case. `_` and `-` part words. */
export function mentionReader(words: readonly string[]): Reader<string> {
  return {
    id: "mentions",
    options: words,
    linear: true,
    load() {
      const any = new RegExp(words.map(escapeRegExp).join("|"), "i");
      const patterns = words.map((word) => new RegExp(`(?<![a-z0-9])${escapeRegExp(word)}(?![a-z0-9])`, "i"));
      return Promise.resolve((text) => (any.test(text) ? words.filter((_, index) => patterns[index]?.test(text)) : []));
    },
  };
}
