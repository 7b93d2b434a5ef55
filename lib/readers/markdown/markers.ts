import type { Nodes } from "mdast";
import { locator, type Position } from "../../model/position.js";
import type { Reader } from "../../model/reader.js";

/** `(tested: …)` or `(untested)` in prose. */
export interface Marker extends Position {
  isTested: boolean;
  /** Its source between the colon and the closing parenthesis, line breaks included. Absent with no colon. */
  body?: Position & { text: string };
  /** It is in italics or bold, as a marker usually is and an aside is not. */
  isEmphasised: boolean;
}

const OPENING = /\((un)?tested(?![\w-])[ \t]{0,4}(:?)/gi;
const MAY_HOLD_MARKER = /\((?:tested[ \t]{0,4}:|untested)|[*_]\(tested/i;
const LONGEST_MARKER = 2_000;

/** Where the parenthesis that was opened before `source` closes. One in a code span does not count. */
function closingIn(source: string): number {
  let depth = 1;
  for (const { 0: mark, index } of source.matchAll(/`[^`]{0,500}`|\\.|\)[*_]{1,3}(?=\s|$)|[()]/g)) {
    if (mark === "(") depth++;
    else if (mark.startsWith(")") && (--depth === 0 || mark.length > 1)) return index;
  }
  return source.length;
}

function markersIn(text: string, root: Nodes): Marker[] {
  const locate = locator(text);
  const markers: Marker[] = [];
  function visit(node: Nodes, blockEnd: number): void {
    const [start = 0, end = 0] = [node.position?.start.offset, node.position?.end.offset];
    if ("children" in node) {
      for (const child of node.children)
        visit(child, /^(?:paragraph|heading|tableCell)$/.test(node.type) ? end : blockEnd);
    }
    if (node.type !== "text") return;
    for (const match of text.slice(start, end).matchAll(OPENING)) {
      const at = start + match.index;
      const from = at + match[0].length;
      const rest = text.slice(from, Math.min(blockEnd, from + LONGEST_MARKER));
      const body = match[2] ? { text: rest.slice(0, closingIn(rest)), ...locate(from) } : undefined;
      markers.push({ ...locate(at), isTested: !match[1], body, isEmphasised: /[*_]/.test(text.charAt(at - 1)) });
    }
  }
  visit(root, text.length);
  return markers;
}

export const markerReader: Reader<Marker> = {
  id: "markdown-markers",
  wants: (text) => MAY_HOLD_MARKER.test(text),
  async load() {
    const { parseMarkdown } = await import("./parse.js");
    return (text) => markersIn(text, parseMarkdown(text));
  },
};
