import type { Reader } from "../../model/reader.js";

const PATH = String.raw`([^\s"'{}<>|]{1,500})`;
const INCLUDE = new RegExp(
  [
    String.raw`<!--\s{0,9}@include:\s{0,9}${PATH}`, // VitePress
    String.raw`(?<!\\)\{\{ ?#(?:rustdoc_)?include +${PATH}`, // mdBook
    String.raw`^[ \t]{0,99}-{1,9}8<-{1,9} +["']${PATH}`, // pymdownx.snippets
    String.raw`\{(?:%-? {0,9}include(?:-markdown|_relative)?\s{1,99}["']?|!>? ?)${PATH}`, // Jinja, Liquid, MkDocs plugins
    String.raw`^[ \t]{0,99}:{2,3}include[^\n"']{0,99}["']${PATH}`, // remark's directives
    String.raw`^import [^\n"']{1,200} from ["']${PATH}`, // MDX
  ].join("|"),
  "gm",
);
const SNIPPET_BLOCK = /^[ \t]{0,99}-{1,9}8<-{1,9}\n([^<]{1,5000})\n[ \t]{0,99}-{1,9}8<-/gm;

/** The Markdown files whose text a page takes in, as written, less any line range or region. */
export const includeReader: Reader<string> = {
  id: "markdown-includes",
  linear: true,
  wants: (text) => /include|8<-|\{!|^import /m.test(text),
  load: () =>
    Promise.resolve((text) =>
      [
        ...[...text.matchAll(INCLUDE)].map((match) => match.slice(1).join("")),
        ...[...text.matchAll(SNIPPET_BLOCK)].flatMap(([, lines = ""]) => lines.trim().split(/\s+/)),
      ].flatMap((path) => /^.*\.(?:mdx?|markdown)\b/.exec(path)?.[0] ?? []),
    ),
};
