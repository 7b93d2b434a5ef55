import type { Outcome, Result } from "../../lib/model/check.js";
import { groupBy } from "../../lib/model/collections.js";
import { failingFolders, type CommonCause } from "../../lib/model/common-cause.js";
import { isDocument } from "../../lib/model/file-kinds.js";
import { ancestorsOf, folderOf, nameOf } from "../../lib/model/paths.js";
import { FILE_START } from "../../lib/model/position.js";
import type { Tree } from "../../lib/model/tree.js";
import { counted } from "../../lib/model/words.js";
import { Docs, type DocsOptions } from "../../lib/project/sites/docs.js";
import type { Navigation, Site } from "../../lib/project/sites/site.js";
import { docsFolderOf } from "../../lib/readers/docs/samples.js";
import { linkGraph, mentionGraph, reachedFrom } from "./reach.js";
import type { RuleName } from "./rules.js";

/** GitHub and coding agents look these up by name. */
const FOUND_BY_NAME =
  /^(?:contributing|code[-_]of[-_]conduct|security|support|governance|licen[cs]e|agents|claude|gemini|skill)\.\w+$/i;
const INDEX = /^(?:readme|_?index)\.\w+$/i;

/** Whether a reader comes to a page with no link. */
function isEntrance(docs: Docs, page: string): boolean {
  const docsFolder = docsFolderOf(page);
  if (!page.includes("/") || /(?:^|\/)\.[^/]+\//.test(page)) return true;
  if (docsFolder === undefined)
    return (
      nameOf(page).toLowerCase().startsWith("readme.") || (docs.isOnGitHub(page) && FOUND_BY_NAME.test(nameOf(page)))
    );
  const name = nameOf(page);
  return (
    /^(?:AGENTS|CLAUDE|SKILL)\.md$/.test(name) ||
    (folderOf(page) === docsFolder && (INDEX.test(name) || (name !== name.toLowerCase() && FOUND_BY_NAME.test(name))))
  );
}

/** What a page shows or keeps beside it, as against code. */
const ATTACHMENT =
  /(?:^|\/)\.[^/]*$|\.(?:png|jpe?g|gif|svg|webp|avif|ico|mp4|webm|mov|pdf|txt|csv|drawio|excalidraw|mmd|puml|dot)$/i;

/** Whoever comes for the code finds the nearest README. */
function readmesBesideCode(tree: Tree, docs: Docs): string[] {
  const folders = new Set(
    tree.paths
      .filter((path) => docsFolderOf(path) && !isDocument(path) && !docs.isPage(path) && !ATTACHMENT.test(path))
      .map(folderOf),
  );
  return [...folders].flatMap(
    (folder) => [folder, ...ancestorsOf(folder)].map((near) => docs.readmeOf(near)).find(Boolean) ?? [],
  );
}

const rendererHelp = (folder: string) =>
  `if so, state that in hygiene.yaml: \`links: { renderers: { ${folder || "."}: other } }\``;

function causeIn(folder: string, site: Site): CommonCause {
  return {
    subject: folder || ".",
    message: `nothing leads to most pages of ${folder || "the repository"}, so their menu is probably ${site.roots.length > 0 && site.tool === true ? "built by code" : "kept elsewhere"}`,
    help: rendererHelp(folder),
  };
}

const FEWEST_ON_UNSEEN_SITE = 5;

/** On a site that is built elsewhere, a few lost pages already point to a menu that we do not see. */
const unseenMenu = ({ tool, roots: [root = ""] }: Site): CommonCause | undefined =>
  tool === true
    ? undefined
    : {
        subject: root || ".",
        message: `nothing leads to several pages, though ${tool}`,
        help: rendererHelp(root),
        fewest: FEWEST_ON_UNSEEN_SITE,
      };

function symlinkedPages(tree: Tree, docs: Docs): string[] {
  return [...tree.files].flatMap(([path, { kind }]) => {
    const target = kind === "symlink" && docs.isPage(path) ? docs.files.at(path) : undefined;
    return target && "found" in target ? target.found : [];
  });
}

export async function judgeOrphans(tree: Tree, options: DocsOptions | undefined): Promise<Outcome<RuleName>> {
  const docs = await Docs.of(tree, options);
  const isInDocs = (page: string) => docsFolderOf(page) !== undefined;
  const judged = docs.pages.filter((page) => isInDocs(page) || docs.hasKnownSite(page));
  if (judged.length === 0) return { skipped: "there is no docs folder or site" };

  const navigations = new Map<Site, Navigation>();
  for (const site of new Set(docs.pages.map((page) => docs.siteOf(page))))
    navigations.set(site, await site.navigation());
  const navigationOf = (page: string) => navigations.get(docs.siteOf(page));
  const entrances = [
    ...[...tree.files.keys()].filter(
      (path) => docs.isPage(path) && (isEntrance(docs, path) || navigationOf(path)?.reaches(path)),
    ),
    ...symlinkedPages(tree, docs),
    ...readmesBesideCode(tree, docs),
  ];

  const links = await linkGraph(tree, docs);
  let reached = reachedFrom(entrances, links);
  // Reading all the code for paths costs more than the rest, and is needed only for the pages that are left.
  if (judged.some((page) => !reached.has(page) && navigationOf(page)?.open === undefined)) {
    const mentions = await mentionGraph(tree, docs);
    reached = reachedFrom([...reached, ...[...mentions.keys()].filter((file) => !docs.isPage(file))], links, mentions);
  }

  const readable = new Set(tree.paths);
  const documentation = new Set(docs.pages);
  const unread = [...reached].find(
    (page) =>
      docs.isPage(page) &&
      !links.has(page) &&
      (readable.has(page)
        ? documentation.has(page)
        : tree.files.get(page)?.kind === "file" && INDEX.test(nameOf(page)) && (isInDocs(page) || !page.includes("/"))),
  );
  const referrers = groupBy(
    [...links].flatMap(([from, pages]) => pages.map((to) => ({ from, to }))),
    ({ to }) => to,
  );

  const isLost = (page: string) => !reached.has(page) && navigationOf(page)?.open === undefined;
  const failingFolderOf = failingFolders(judged.map((path) => ({ path, failed: isLost(path) })));
  const result: Result<RuleName> = { findings: [], gaps: [], note: counted(judged.length, "page") };
  for (const page of judged.filter((path) => !reached.has(path))) {
    const open = navigationOf(page)?.open ?? (unread && `${unread} is not read, and may link to it`);
    if (open !== undefined) {
      result.gaps.push({ path: page, reason: `no link leads to it, but ${open}` });
      continue;
    }
    const referrer = referrers.get(page)?.find(({ from }) => from !== page)?.from;
    const [site, folder] = [docs.siteOf(page), failingFolderOf(page)];
    result.findings.push({
      path: page,
      ...FILE_START,
      rule: "unreachable",
      proof: { tool: site.tool, base: true, literal: true, absent: true },
      cause: folder === undefined ? unseenMenu(site) : causeIn(folder, site),
      subject: page,
      message:
        referrer === undefined
          ? `nothing links to ${page}`
          : `only pages that nothing leads to, such as ${referrer}, link to ${page}`,
      help: !docs.hasKnownSite(page)
        ? "link to it from the README or a page that the README leads to, or delete it"
        : `add it to the navigation of the ${site.name} site, link to it, or delete it`,
    });
  }
  return result;
}
