import { lazy } from "../../model/collections.js";
import { inlineTestsStart } from "../code/tests/inline.js";
import { locator, type Position } from "../../model/position.js";

/** A place where a text names something. It holds no other word of the text, only what they tell. */
export interface Mention extends Position {
  text: string;
  /** Checksums of the words around it, by which the same sentence is known in another version of the file. */
  words: number[];
  traits: Trait[];
}

export type Trait =
  | "comment"
  /** In a code span or block. */
  | "code"
  /** The target of a link. */
  | "link"
  /** What an import names. */
  | "module"
  /** It is only the folder of a longer path. */
  | "folder-part"
  /** It starts a string. */
  | "quoted"
  /** In a block of source code or config, or after "for example". */
  | "sample"
  /** What a command printed, or a string of an inline test. */
  | "output"
  | "about-past"
  /** Its sentence speaks of the reader's own project. */
  | "about-reader";

/** How far from a mention its line is looked at. */
const REACH = 200;
const BLOCK_REACH = 4000;
const WORDS_EACH_SIDE = 6;

const COMMENT = /(?:^|\s)(?:#|\/\/|\/\*|--\s|<!--)|^\s*[*;]/;
const DOCSTRING = /(?:^(?:#.*\n|\n){0,30}|:\n[ \t]{1,40})r?"""[^]{0,20000}?"""/g;
const LINK = /(?:\]\(<?|^\s*\[[^\]]+\]:\s*<?|\b(?:href|src)=["'])$/;
const IMPORT = /\b(?:from|import|require)\s?\(?["']$|^\s*#\s*include\s*["<]$/;
const GO_IMPORT = /^\t(?:\w+ )?""$/;
const ABOUT_PAST =
  /\b(?:formerly|previously|originally|used to (?:be|live|have)|no longer|the (?:old|former|removed|deleted)|replaces|supersedes|(?:was|were|been|is|are|now) (?:removed|deleted|dropped|moved|renamed|replaced|gone)|(?:moved|renamed|ported|extracted|split|migrated|converted|copied|adapted|taken|derived|lifted|merged) (?:\w+ )?(?:from|out of))\b/i;
/** A sentence that names a commit tells of the files as they were there. */
const COMMIT_ID = /(?<![\w#-])(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{7,40}(?![\w-])/;
const ABOUT_READER =
  /\byour (?:own |new |existing )?(?:[\w.-]+ )?(?:project|app|application|site|repo|repository|package|workspace|codebase|plugin)\b/i;
const SUPERSEDED = /\b(?:old|former|instead of|rather than|was) \W{0,3}$/i;
const EXAMPLE =
  /\b(?:e\.g|for example|for instance|such as|suppose|let's say|create an?|new file|your own)\b|\b(?:your|create) \W{0,3}$/i;
const PROMPT = /^[ \t]{0,40}[$❯] /m;
const SHELL_FENCE = /^(?:|sh|bash|zsh|shell|console|shell-?session|terminal|text|txt|powershell|ps1?|cmd|bat)$/i;
const PAST_HEADING =
  /\b(?:change ?log|release notes|history|migrati(?:on|ng)|upgrad(?:e|ing)|breaking changes|what's new)\b|^(?:release |version )?\W?v?\d+\.\d+\.\d/i;

const LONGEST_WRITTEN_LINE = 5000;

/** A binary file, or one with a very long line, was made by a tool. */
export function isWritten(text: string): boolean {
  for (let start = 0; start + LONGEST_WRITTEN_LINE < text.length;) {
    const end = text.lastIndexOf("\n", start + LONGEST_WRITTEN_LINE);
    if (end < start) return false;
    start = end + 1;
  }
  return !text.includes("\0");
}

/** From `start` on, Markdown is in this state. */
interface Stretch {
  start: number;
  /** The language of the open code block. */
  fence: string | undefined;
  isPast: boolean;
}

function stretchesOf(text: string): Stretch[] {
  const stretches: Stretch[] = [];
  let open: { marks: string; language: string } | undefined;
  let pastLevel = Infinity;
  for (const match of text.matchAll(
    /^[ \t>]{0,40}(`{3,9}|~{3,9})[ \t]?([\w-]{0,40})[^`\n]{0,400}$|^(#{1,6}) (.{0,400})/gm,
  )) {
    const [, marks, language = "", hashes = "", title = ""] = match;
    if (marks) open = !open ? { marks, language } : marks.startsWith(open.marks) && !language ? undefined : open;
    else if (!open && hashes.length <= pastLevel) pastLevel = PAST_HEADING.test(title) ? hashes.length : Infinity;
    stretches.push({ start: match.index, fence: open?.language, isPast: pastLevel !== Infinity });
  }
  return stretches;
}

function checksum(word: string): number {
  let sum = 0;
  for (let index = 0; index < word.length; index++) sum = (sum * 31 + word.charCodeAt(index)) % 4093;
  return sum;
}

/** Paths and link targets are left out, so that mending one does not make its neighbour's sentence a new one. */
const wordsIn = (text: string) =>
  text
    .split(/\s+/)
    .flatMap((word) => (/\/|\w[.#]\w/.test(word) ? [] : (word.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])));

/** Describes stretches of one text. `isPage` says that it is Markdown. */
export function mentionsIn(text: string, isPage: boolean): (start: number, end: number) => Mention {
  const locate = locator(text);
  const stretches = lazy(() => (isPage ? stretchesOf(text) : []));
  const docstrings = lazy(() => [...text.matchAll(DOCSTRING)]);
  const inDocstring = (offset: number) =>
    docstrings().some(({ 0: found, index }) => index < offset && offset < index + found.length);
  const inlineTests = lazy(() => inlineTestsStart(text));
  return (start, end) => {
    const earlier = text.slice(Math.max(0, start - REACH), start);
    const later = text.slice(end, end + REACH);
    const before = earlier.slice(earlier.lastIndexOf("\n") + 1);
    const after = later.split("\n", 1)[0] ?? "";
    const stretch = stretches().findLast((one) => one.start <= start);
    const { fence, isPast = false } = stretch ?? {};
    const block = fence === undefined ? "" : text.slice(Math.max(stretch?.start ?? 0, start - BLOCK_REACH), start);
    const isPrinted = PROMPT.test(block) && !PROMPT.test(before) && !earlier.endsWith(`\\\n${before}`);
    // A sentence may be wrapped, in prose and in comments alike.
    const boundary = /(?<!\be\.g|\bi\.e)[.!?](?:\s|$)|\n[\s#/*]*\n|\n\s*(?:[-|]|\d+\.) /;
    const isProse = isPage ? fence === undefined : COMMENT.test(before) || inDocstring(start);
    const [lead, trail] = isProse ? [earlier.split(boundary).at(-1), later.split(boundary, 1)[0]] : [before, after];
    const sentence = `${lead ?? ""} ${trail ?? ""}`.replace(/\S*(?:\/|\w\.\w\w)\S*/g, "").replace(/[\s#*]+/g, " ");
    const traits: Record<Trait, boolean> = {
      comment: !isPage && isProse,
      code: fence !== undefined || before.split("`").length % 2 === 0 || /^(?: {4}|\t)/.test(before),
      module: IMPORT.test(before) || GO_IMPORT.test(before + after),
      "folder-part": text[end - 1] === "/" && /^\.?[\w@]/.test(after),
      quoted: before.endsWith('"'),
      link: isPage && LINK.test(before),
      sample: (fence !== undefined && !SHELL_FENCE.test(fence)) || EXAMPLE.test(lead ?? ""),
      output: isPrinted || (!isPage && !isProse && start > inlineTests()),
      "about-past":
        isPast ||
        ABOUT_PAST.test(sentence) ||
        (isProse && COMMIT_ID.test(`${lead ?? ""} ${trail ?? ""}`)) ||
        SUPERSEDED.test(before),
      "about-reader": ABOUT_READER.test(sentence),
    };
    const words = [
      ...wordsIn(before.replace(/\S*$/, "")).slice(-WORDS_EACH_SIDE),
      ...wordsIn(after.replace(/^\S*/, "")).slice(0, WORDS_EACH_SIDE),
    ];
    return {
      ...locate(start),
      text: text.slice(start, end),
      words: words.map(checksum),
      traits: (Object.keys(traits) as Trait[]).filter((trait) => traits[trait]),
    };
  };
}
