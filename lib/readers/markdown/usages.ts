import type { Nodes } from "mdast";
import { FILE_START, type Position } from "../../model/position.js";
import type { Reader } from "../../model/reader.js";

/** A code span that starts with a program's name. */
export interface Usage extends Position {
  /** What follows the name. */
  rest: string;
}

const HOLDERS = new Set<Nodes["type"]>(["heading", "listItem", "tableCell"]);

function usagesIn(node: Nodes, program: string, isHeld: boolean): Usage[] {
  if ("children" in node) {
    return node.children.flatMap((child) => usagesIn(child, program, isHeld || HOLDERS.has(node.type)));
  }
  if (node.type !== "inlineCode" || !isHeld) return [];
  const written = node.value.replace(/\s+/g, " ").trim().replace(/^\$ /, "");
  if (!`${written} `.startsWith(`${program} `)) return [];
  const { line, column } = node.position?.start ?? FILE_START;
  return [{ rest: written.slice(program.length + 1), line, column }];
}

/** The usages of a program in headings, lists and tables. */
export function usageReader(program: string): Reader<Usage> {
  return {
    id: "markdown-usages",
    options: program,
    wants: (text) => text.includes("`") && program.split(" ").every((word) => text.includes(word)),
    async load() {
      const { parseMarkdown } = await import("./parse.js");
      return (text) => usagesIn(parseMarkdown(text), program, false);
    },
  };
}
