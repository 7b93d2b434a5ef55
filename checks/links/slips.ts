import type { CommonCause } from "../../lib/model/common-cause.js";
import { isAgentInstructions, isChangelog } from "../../lib/model/file-kinds.js";
import type { Draft } from "../../lib/model/finding.js";
import { nameOf } from "../../lib/model/paths.js";
import { rangeOf } from "../../lib/model/position.js";
import type { Tree } from "../../lib/model/tree.js";
import type { Docs } from "../../lib/project/sites/docs.js";
import { labelKey } from "../../lib/readers/docs/markdown/labels.js";
import { labelReader, slipReader } from "../../lib/readers/docs/markdown/readers.js";
import type { Slip } from "../../lib/readers/docs/facts.js";
import { targetNameReader } from "../../lib/readers/docs/sphinx/readers.js";
import type { RuleName } from "./rules.js";

const MISWRITTEN = {
  space: ["its destination holds a space", "write the space as %20, or put the destination in <…>"],
  unclosed: ["its parenthesis is not closed", "close it"],
  apart: ["no `(` follows its `]`", "write `](` with nothing between"],
  reversed: ["its brackets and parentheses are swapped", "write [text](destination)"],
  html: ["it stands in an HTML block", "write it as HTML, or put a blank line before it"],
  definition: [
    "it is part of a paragraph",
    "put a blank line before it, and write any space in its destination as %20",
  ],
  unmarked: ["no underscore follows it", "write `text <destination>`_"],
  unspaced: ["no space comes before its `<`", "write `text <destination>`_"],
  markdown: ["it is Markdown, in reStructuredText", "write `text <destination>`_"],
} as const;

const FEWEST_ALIKE = 5;

const CODE_NAMES: CommonCause = {
  subject: "names of code",
  message: "many reference links name code and have no definition, so a plugin of a site probably resolves them",
  help: "if so, state the folder's renderer in hygiene.yaml, as in `links: { renderers: { docs: other } }`",
  fewest: FEWEST_ALIKE,
};

/** One line that is no definition turns all those below it into a paragraph. */
const lostDefinitions = (page: string): CommonCause => ({
  subject: page,
  message: "the definitions from here on are shown as plain text, as they are part of a paragraph",
  help: "put a blank line before them, and escape any bracket in a label",
  fewest: FEWEST_ALIKE,
});

/** Whether the page's renderer shows the slip as it is written. */
function isShown(docs: Docs, page: string, { kind }: Slip): boolean {
  if (kind === "html") return docs.isOnGitHub(page);
  // Whatever builds a page from parts that we do not know may define its names.
  if (kind === "name" && docs.isOnGitHub(page) && !/^[A-Z_]+\./.test(nameOf(page))) return false;
  // Python-Markdown and kramdown take both.
  if (kind === "space" || kind === "definition") return /gfm|mdx|myst/.test(docs.dialectOf(page));
  const supplied = docs.siteOf(page).suppliesReferences;
  return kind in MISWRITTEN || !supplied || (supplied === "full" && kind === "shortcut");
}

/** Finds text that is meant as a link and is none. rustdoc defines the name of every item. */
export async function judgeSlips(
  tree: Tree,
  docs: Docs,
  isInRustdoc: (page: string) => Promise<boolean>,
): Promise<Draft<RuleName>[]> {
  const findings: Draft<RuleName>[] = [];
  for (const [path, all] of await docs.read(
    slipReader,
    // An agent reads the source, however it would be shown.
    docs.pages.filter((page) => !isChangelog(page) && !isAgentInstructions(page)),
  )) {
    const slips = all.filter((slip) => isShown(docs, path, slip));
    if (slips.length === 0) continue;
    // A page and its parts share their definitions.
    const hosts = [path, ...[...docs.includes].flatMap(([host, parts]) => (parts.includes(path) ? host : []))];
    const related = hosts.flatMap((host) => [host, ...(docs.includes.get(host) ?? [])]);
    const definitionReader = docs.dialectOf(path) === "rst" ? targetNameReader : labelReader;
    const labels = new Set([...(await tree.read(definitionReader, related)).values()].flat());
    const preambles = hosts.map((host) => docs.siteOf(host).preamble?.toLowerCase() ?? "").join("\n");
    const mayBeSupplied = hosts.some((host) => docs.siteOf(host).suppliesReferences);
    for (const slip of slips) {
      const { kind, source, label = "" } = slip;
      const place = { path, ...rangeOf(slip), subject: source };
      if (kind !== "reference" && kind !== "shortcut" && kind !== "name") {
        const [why, help] = MISWRITTEN[kind];
        const cause = kind === "definition" ? lostDefinitions(path) : undefined;
        findings.push({
          ...place,
          rule: "plain-text",
          message: `${source} is shown as plain text: ${why}`,
          help,
          cause,
        });
        continue;
      }
      // Brackets alone are a reference only in a page that links that way.
      if (labels.has(labelKey(label)) || related.includes("") || (kind === "shortcut" && labels.size === 0)) continue;
      if (kind === "name" ? mayBeSupplied || preambles.includes(label) : await isInRustdoc(path)) continue;
      const [name, definition] = kind === "name" ? [source, `.. _${label}:`] : [`[${label}]`, `[${label}]:`];
      const [message, help] = [
        `nothing defines ${name}, so this is shown as plain text`,
        `add a line \`${definition} destination\``,
      ];
      const cause = /^\w+(?:\.|::)[\w.:]+$/.test(label) ? CODE_NAMES : undefined;
      findings.push({ ...place, rule: "missing-definition", message, help, cause });
    }
  }
  return findings;
}
