import type { Code, InlineCode, Nodes } from "mdast";
import { joined, piecesOf, replaced, sliceOf, standIn, type Excerpt } from "../../model/excerpt.js";
import type { ConfigFact } from "../../model/references.js";
import { Session } from "../command-lines/session.js";
import { parseMarkdown } from "../markdown/parse.js";
import type { Collector } from "../references/collector.js";
import type { ReadConfig } from "../references/format.js";
import { excerptOf } from "../references/select.js";
import { UNKNOWN } from "../shell/words.js";

type Audience = "contributors" | "anyone";

const SHELL_FENCE = /^(?:sh|bash|zsh|shell|console|terminal|shell-?session|sh-session|shellscript|text|)$/i;
const FOR_CONTRIBUTORS =
  /\b(?:develop|contribut|hacking|maintain|releasing|from source|local(?:ly| setup)|running (?:the )?tests)|^\W*(?:build(?:ing)?|test(?:s|ing)|lint(?:ing)?)\W*$/i;
const HISTORY = /\b(?:change ?log|release notes|history|migrat|upgrad|what's new)/i;
/** In running text, only what is plainly a command counts. */
const INLINE_COMMAND = /^(?:(?:p?npm|yarn|bun|make|node|python3?|pytest|uv|(?:ba)?sh) \S|\.\/[\w./-]+\.sh\b)/;
const PLACEHOLDER =
  /<[\w./ |-]{1,60}>|\[[\w./ |-]{1,60}\]|\S{0,100}(?:path\/to|\b(?:foo|bar|xxx+|your|my|some)(?:\b|_))\S{0,100}|(?<!\/)\.\.\.|…/gi;

const textOf = (node: Nodes): string =>
  "children" in node ? node.children.map(textOf).join("") : "value" in node ? node.value : "";

function codeIn(node: Nodes): (Code | InlineCode)[] {
  if (node.type === "code") return SHELL_FENCE.test(node.lang ?? "") ? [node] : [];
  if (node.type === "inlineCode") return INLINE_COMMAND.test(node.value) ? [node] : [];
  return "children" in node ? node.children.flatMap(codeIn) : [];
}

/** What a reader would type: no prompts, no output, and no `cd` into the clone, which is the repository's root. */
function typed(code: Excerpt): Excerpt {
  const lines = piecesOf(code, /(?:.*\\\n)*.+/g);
  const prompted = lines.flatMap((line) => {
    const prompt = /^\s{0,20}[$%>❯] /.exec(line.text)?.[0];
    return prompt ? sliceOf(line, prompt.length) : [];
  });
  const commands = prompted.some(({ text }) => text !== "") ? prompted : lines;
  const script = joined(commands.flatMap((line) => [line, standIn("\n", line.offsetOf(0))]));
  const inClone = replaced(
    script,
    /\bgit clone\b[^\n&;]{1,300}(?:&&|;|\n)\s{0,80}cd [\w.<>-]{1,100}\/?(?=\s|;|$)/g,
    () => "true",
  );
  return replaced(inClone, PLACEHOLDER, () => UNKNOWN);
}

/** A page installs nothing and writes nothing, and most files that it names in passing are the reader's own. */
function asAdvice(fact: ConfigFact, audience: Audience): ConfigFact | undefined {
  if (fact.kind === "gap" || fact.kind === "supply" || fact.kind === "build" || fact.kind === "pattern")
    return undefined;
  if (!("text" in fact)) return fact;
  if (fact.kind === "package" || (fact.kind === "flag" && audience === "anyone")) return undefined;
  if (fact.kind !== "path") return { ...fact, audience };
  const isOwnScript =
    audience === "contributors" &&
    /\.(?:sh|py|[cm]?[jt]s)$/.test(fact.path) &&
    /^\.\/|^(?:scripts?|tools|bin)\//.test(fact.path);
  return { ...fact, audience, needsFolder: !isOwnScript };
}

function readPage(own: Collector, isAllForContributors: boolean): void {
  const session = new Session();
  let headings: { depth: number; title: string }[] = [];
  for (const block of parseMarkdown(own.fileText).children) {
    if (block.type === "heading")
      headings = [...headings.filter(({ depth }) => depth < block.depth), { depth: block.depth, title: textOf(block) }];
    if (headings.some(({ title }) => HISTORY.test(title))) continue;
    const audience =
      isAllForContributors || headings.some(({ title }) => FOR_CONTRIBUTORS.test(title)) ? "contributors" : "anyone";
    const refs = own.from("above").adjusting((fact) => asAdvice(fact, audience));
    for (const { type, value, position } of codeIn(block)) {
      const [from, end] = [position?.start.offset ?? 0, position?.end.offset ?? 0];
      const isFenced = type === "code" && /^[`~]{3}/.test(own.fileText.slice(from, from + 3));
      const start = isFenced ? own.fileText.indexOf("\n", from) : from;
      session.run(refs, typed(excerptOf(value, { type: "unknown", start, end }, own.fileText)));
    }
  }
}

export const readReadme: ReadConfig = (refs) => {
  readPage(refs, false);
};

export const readGuide: ReadConfig = (refs) => {
  readPage(refs, true);
};
