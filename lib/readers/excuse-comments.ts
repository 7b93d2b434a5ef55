import type { Position } from "../model/position.js";
import type { Reader } from "../model/reader.js";

export interface ExcuseComment extends Position {
  /** A check's id or a rule's full name. */
  target: string;
  /** The line that it excuses. */
  covers: number;
  hasReason: boolean;
  /** Plainly a comment for hygiene, not a sample in a string or a code block, nor another tool's marker. */
  deliberate: boolean;
}

const MARKER = /hygiene-ignore|gitleaks:allow|pragma: ?allowlist[ -](?:nextline[ -])?secret/;
const OWN = /hygiene-ignore[ \t]{1,9}([\w/-]{1,80}(?:, ?[\w/-]{1,80}){0,11})[ \t]{0,9}(:?)/;
const FOREIGN = /gitleaks:allow|pragma: ?allowlist[ -](nextline[ -])?secret/;
const OPENER = /(?:[#;%*!]|\/\/|--|\{-|\.\.|::|^\s*['"]|\b(?:rem|dnl))[ \t]*$/i;
const CLOSER = /-->|\*\/\}?|#\}|\*\)|-\}|%>/;
const FENCE = /^[\s>]{0,40}(?:```|~~~)/;
/** How far from a marker the line is looked at. */
const REACH = 400;

const holdsCode = (text: string) => /[\p{L}\p{N})\]}=]/u.test(text.replace(/^\s*@?(?:rem|dnl)\b/i, ""));
const endsInsideQuotes = (text: string) => /["'`]/.test(text.replace(/^\s*['"] $|(["'`])(?:\\.|(?!\1)[^\\])*\1/g, ""));

interface Marker extends Omit<ExcuseComment, "line" | "covers"> {
  /** With no code beside it, it excuses the line below. */
  alone: boolean;
}

function ownMarkers(line: string, fenced: boolean): Marker[] {
  const match = OWN.exec(line);
  if (!match) return [];
  const before = line.slice(Math.max(0, match.index - REACH), match.index);
  const [reason = "", after = ""] = line.slice(match.index + match[0].length).split(CLOSER, 2);
  return (match[1] ?? "").split(/, ?/).map((target) => ({
    target,
    column: match.index + 1,
    hasReason: match[2] === ":" && /[\p{L}\p{N}]/u.test(reason),
    deliberate: !fenced && OPENER.test(before) && !endsInsideQuotes(before),
    alone: !holdsCode(before) && !holdsCode(after),
  }));
}

function foreignMarkers(line: string): Marker[] {
  const match = FOREIGN.exec(line);
  if (!match) return [];
  return [{ target: "secrets", column: match.index + 1, hasReason: true, deliberate: false, alone: !!match[1] }];
}

function readComments(text: string): ExcuseComment[] {
  const comments: ExcuseComment[] = [];
  let waiting: ExcuseComment[] = [];
  let skipsBlank = false;
  let fenced = false;
  for (const [index, line] of text.split("\n").entries()) {
    if (FENCE.test(line)) fenced = !fenced;
    const markers = MARKER.test(line) ? [...ownMarkers(line, fenced), ...foreignMarkers(line)] : [];
    // Comments may be stacked, and Markdown formatters put a blank line after an HTML comment.
    if (!markers.some(({ alone }) => alone) && !(skipsBlank && line.trim() === "")) {
      for (const comment of waiting) comment.covers = index + 1;
      waiting = [];
    }
    for (const { alone, ...marker } of markers) {
      const comment = { ...marker, line: index + 1, covers: index + (alone ? 2 : 1) };
      comments.push(comment);
      if (alone) waiting.push(comment);
    }
    if (line.trim() !== "") skipsBlank = markers.length > 0 && line.includes("<!--");
  }
  return comments;
}

export const excuseCommentReader: Reader<ExcuseComment> = {
  id: "excuse-comments",
  linear: true,
  wants: (text) => text.includes("hygiene-ignore") || text.includes("gitleaks:allow") || text.includes("allowlist"),
  load: () => Promise.resolve(readComments),
};
