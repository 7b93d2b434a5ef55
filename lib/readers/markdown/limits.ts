import { PastLimit } from "../../model/errors.js";
import { counted } from "../../model/words.js";

// Past these, remark takes minutes or runs out of stack or memory.
const MOST_OPEN_BRACKETS = 1000;
const MOST_CONTAINERS = 200;
const MOST_CELLS = 50_000;

const DEEP_CONTAINERS = new RegExp(String.raw`^(?: {0,4}(?:>|(?:[-*+]|\d{1,9}[.)]) )){${MOST_CONTAINERS + 1}}`, "m");

/** Refuses at once what the deadline would otherwise have to stop. */
export function assertWithinLimits(text: string): void {
  if (DEEP_CONTAINERS.test(text))
    throw new PastLimit(`its quotes or lists are nested past the limit of ${counted(MOST_CONTAINERS, "level")}`);
  let [brackets, cells] = [0, 0];
  for (const [mark] of text.matchAll(/[[\]|]|\n[ \t]{0,80}(?=\n)/g)) {
    if (mark === "[") brackets++;
    else if (mark === "]") brackets = Math.max(brackets - 1, 0);
    else if (mark === "|") cells++;
    else [brackets, cells] = [0, 0];
    if (brackets > MOST_OPEN_BRACKETS)
      throw new PastLimit(`its brackets are nested past the limit of ${counted(MOST_OPEN_BRACKETS, "level")}`);
    if (cells > MOST_CELLS) throw new PastLimit(`it has a table past the limit of ${counted(MOST_CELLS, "cell")}`);
  }
}
