import { isAgentInstructions, isSampleCode } from "../../lib/model/file-kinds.js";
import { extensionOf, ancestorsOf, childOf, nameOf, resolvePath } from "../../lib/model/paths.js";
import type { Tree } from "../../lib/model/tree.js";
import type { Docs } from "../../lib/project/sites/docs.js";
import { pageFinder } from "../../lib/project/sites/named-pages.js";
import { isAddress, isRooted, splitUrl } from "../../lib/project/sites/urls.js";
import { embedReader } from "../../lib/readers/docs/embeds.js";
import { isBareFile } from "../../lib/readers/docs/placeholders.js";
import { docsFolderOf } from "../../lib/readers/docs/samples.js";
import type { Fault, LinkStatus } from "./status.js";

// A page that code takes in is shown somewhere else than on GitHub: by rustdoc, to an agent, or in a comment.

const PROGRAM = /^(?:rs|go|py|rb|[cm]?[jt]sx?|sh|ya?ml|vue|svelte|astro)$/;

const AGENT_RULES = /(?:^|\/)\.(?!github\/)[^/]+\/(?:rules|steering|commands|agents|instructions|prompts)[^/]*\//;
const NAMED_AS_SAMPLE = /(?:^|[._-])(?:sample|example|template|demo|dummy|mock|fixture|prompt)[._-]/i;
/** From an issue or a pull request, one step up leads to the repository's own pages. */
const FROM_COMMENT = /^\.\.\/(?:blob|tree|issues|pulls?|wiki|discussions|actions|releases)(?:\/|$)/;

/** Where an agent that reads the page starts from, other than the root. */
function agentFolderOf(tree: Tree, page: string): string | undefined {
  const skill = ancestorsOf(page).find((folder) => folder !== "" && tree.files.has(childOf(folder, "SKILL.md")));
  const isRule = AGENT_RULES.test(page) || (page.startsWith(".") && isAgentInstructions(page));
  return skill ?? (isRule ? page.replace(/(?:^|\/)\..*/, "") : undefined);
}

export interface Embedded {
  isInRustdoc(page: string): boolean;
  /** Judges again a link that fails by GitHub's rules. */
  judge(page: string, url: string, fault: Fault): LinkStatus;
}

/** It reads all the code, so ask only once a link has failed. */
export async function embeddedPages(tree: Tree, docs: Docs): Promise<Embedded> {
  const programs = tree.paths.filter((path) => PROGRAM.test(extensionOf(path)));
  const pagesNamed = pageFinder(tree);
  const takers = new Map<string, { program: string; isRustdoc: boolean }>();
  for (const [program, embeds] of await tree.read(embedReader, programs))
    for (const { path, isRustdoc } of embeds)
      for (const page of pagesNamed(program, path))
        if (isRustdoc || !takers.has(page)) takers.set(page, { program, isRustdoc });

  const judge: Embedded["judge"] = (page, url, fault) => {
    const { path } = splitUrl(url);
    const doubted = (tool: string) => ({ ...fault, proof: fault.proof && { ...fault.proof, tool } });
    const start = agentFolderOf(tree, page);
    if (start !== undefined && fault.rule === "missing-file") {
      const isFound = [start, ""].some((folder) => "found" in docs.files.at(resolvePath(folder, path) ?? "../"));
      return isFound
        ? "sound"
        : doubted("an agent reads this page, and may be meant to copy the link or make the file");
    }
    if (page.startsWith(".github/") && FROM_COMMENT.test(path)) return doubted("it may be written for a comment");
    // Whatever else reads a README or a page at the root, GitHub shows it too.
    const isShown = /^readme\./i.test(nameOf(page)) || !page.includes("/");
    if (!isShown && docsFolderOf(page) === undefined && (NAMED_AS_SAMPLE.test(nameOf(page)) || isSampleCode(page)))
      return doubted("the page's path suggests that it is a sample or a form");
    if (!isShown && isRooted(path)) {
      const served = docs.files.first(
        ancestorsOf(page).flatMap((folder) => ["public", "static"].map((name) => childOf(folder, name) + path)),
      );
      if ("found" in served) return doubted(`a site that serves ${served.found} may show the page`);
    }
    const taker = takers.get(page);
    if (!taker) return fault;
    const isItem = path !== "" && (/::|@/.test(path) || (isAddress(path) && !isBareFile(nameOf(path))));
    if (taker.isRustdoc && isItem) return { unknown: "rustdoc takes the page in, and may resolve it" };
    const isForTaker = taker.isRustdoc ? path === "" : isRooted(path) && isAddress(path);
    return isShown && !isForTaker ? fault : doubted(`${taker.program} takes the page in`);
  };
  return { isInRustdoc: (page) => takers.get(page)?.isRustdoc === true, judge };
}
