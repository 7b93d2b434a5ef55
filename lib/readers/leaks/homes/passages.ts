// Strings that hold text for people, such as a command's help or a manual kept in YAML.
import { lazy } from "../../../model/collections.js";
import { behind, textBefore } from "../sticky.js";

const REACH = 8000;
const PROSE_KEY =
  "(?:body|desc|description|summary|help|usage|examples?|long|epilog|docs?|documentation|notes?)(?:_?text)?";
const BLOCK_SCALAR = new RegExp(String.raw`^[ -]*${PROSE_KEY}: +[|>][-+\d]* *$`, "i");
const NAMED_RAW_STRING = new RegExp(String.raw`${PROSE_KEY} *:?[:=] *(?:[\w.]+\(\s*)*\x60[^\x60]*\n[^\x60]*$`, "i");
const proseKeyBefore = behind(new RegExp(String.raw`${PROSE_KEY}_{0,2} ?= ?(?:[\w.]{1,40}\(\s{0,80})?[rf]?`, "i"));
/** The value of a key that only shows or explains, or an item of its list. */
const SHOWN_VALUE =
  /\b(?:examples?|placeholder|description|help|hint)["']?(?: ?[:=] ?\[?\s*["'][^"'\n]*|: [^\s"'{[][^\n]*|: *(?:\n *- [^\n]*)+)$/i;
const VALUE_REACH = 600;
/** A line that opens with seven plain words is no code. */
const SENTENCE = /^[ \t]*[A-Z][a-z]*(?:,? [a-z']+){6}/m;

function isInBlockScalar(before: string): boolean {
  let depth = Infinity;
  for (const line of before.split("\n").reverse()) {
    // The dash of a list counts as indentation.
    const indent = line.search(depth === Infinity ? /[^\s-]|$/ : /[^\s-]/);
    if (indent === -1 || indent >= depth) continue;
    if (BLOCK_SCALAR.test(line)) return true;
    depth = indent;
  }
  return false;
}

export function passageTest(text: string): (at: number) => boolean {
  const worded = lazy(() =>
    [...text.matchAll(/("""|''')[^]*?\1/g)].filter(
      ({ 0: string, index }) => SENTENCE.test(string) || proseKeyBefore(text, index) !== undefined,
    ),
  );
  return (at) => {
    const before = textBefore(text, at, REACH);
    return (
      worded().some(({ 0: string, index }) => index < at && at < index + string.length) ||
      isInBlockScalar(before) ||
      SHOWN_VALUE.test(`${before.slice(-VALUE_REACH)}/`) ||
      NAMED_RAW_STRING.test(before.slice(Math.max(0, before.lastIndexOf("`") - 80)))
    );
  };
}
