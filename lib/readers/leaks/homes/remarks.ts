import { textBefore } from "../sticky.js";
import { passageTest } from "./passages.js";

/** How far back the start of a block comment or of a notebook's cell is looked for. */
const REACH = 20_000;
const LINE_REACH = 400;

/** `#` also starts a shebang and the directives of C and of job schedulers, and `//` a build tag. */
const COMMENT_LINE =
  /^\s*(?:#(?![![]|\s*(?:include|define|import|line)\b|(?:SBATCH|PBS|BSUB|cgo|r|load|\$) | \d+ ")|\/\/(?!go:|\/ <reference)|\* |-- |;+ |%+ |::|@?rem |>>> |iex(?:\(\d+\))?> |dnl )/i;
const STRINGS = /"(?:[^"\\]|\\.)*"|'[^']*'|`[^`]*`/g;
const COMMENT_AFTER_CODE = /^[^"'`]*\s(?:#|\/\/)\s/;
const BLOCK_MARKS = /(?<=^|\s)\/\*[\s*!]|\*\/|<!--|-->/g;
const DOCSTRING_MARKS = /"""|'''/g;
/** A docstring opens a module, or follows the line that ends a definition. */
const BEFORE_DOCSTRING = /(?:^(?:#.*\n|\n)*|:[ \t]*\n\s*)r?$/;

function isInBlockComment(before: string): boolean {
  const mark = before.match(BLOCK_MARKS)?.at(-1);
  return mark !== undefined && mark !== "*/" && mark !== "-->";
}

function isInDocstring(before: string): boolean {
  const last = [...before.matchAll(DOCSTRING_MARKS)].at(-1);
  return last !== undefined && BEFORE_DOCSTRING.test(textBefore(before, last.index, LINE_REACH));
}

/** A notebook's code is the `source` of a code cell; the rest is prose and output. */
function isNotebookProse(text: string, at: number): boolean {
  const cell = text.lastIndexOf('"cell_type": "', at);
  return (
    cell !== -1 &&
    (!text.startsWith("code", cell + 14) ||
      text.lastIndexOf('"source":', at) < Math.max(cell, text.lastIndexOf('"outputs":', at)))
  );
}

/** A setting has one line. A JSON string of several quotes something, such as a traceback. */
const AFTER_LINE_BREAK = /(?<!\\)\\n(?:[^"\\]|\\.)*\\?$/;

/** Tells whether a place is in a comment, in any of the common syntaxes, in a man page, or in prose or output that a string holds. */
export function remarkTest(text: string): (at: number) => boolean {
  const isNotebook = /^\{\s*"(?:cells|nbformat|metadata)"/.test(text) && text.includes('"cell_type": "');
  const isJson = /^\s*(?:\[\s*)?\{\s*"/.test(text);
  const isManPage = /^\.(?:TH|Dd) /m.test(text.slice(0, 2000));
  const isPassage = passageTest(text);
  return (at) => {
    if (isManPage) return true;
    if (isNotebook) return isNotebookProse(text, at);
    const line = textBefore(text, at, LINE_REACH).split("\n").at(-1) ?? "";
    if (isJson && AFTER_LINE_BREAK.test(line)) return true;
    if (COMMENT_LINE.test(line) || COMMENT_AFTER_CODE.test(line.replace(STRINGS, ""))) return true;
    const before = textBefore(text, at, REACH);
    return isInBlockComment(before) || isInDocstring(before) || isPassage(at);
  };
}
