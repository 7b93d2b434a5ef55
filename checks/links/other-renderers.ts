import { groupBy, lazy } from "../../lib/model/collections.js";
import { folderOf, isWithin, nameOf } from "../../lib/model/paths.js";
import type { Tree } from "../../lib/model/tree.js";
import type { Docs } from "../../lib/project/sites/docs.js";
import { isAddress, isRooted, splitUrl, withoutExtension } from "../../lib/project/sites/urls.js";
import { webPageReader } from "../../lib/readers/docs/forge-links.js";
import { docsFolderOf } from "../../lib/readers/docs/samples.js";
import { wordReader } from "../../lib/readers/matches.js";
import type { Fault } from "./status.js";

// A page that is on no site of ours may still be shown by a renderer with other slugs, which finds files by name.

const FEWEST_PAGES = 3;
/** The config of a tool that builds a language's API docs, and takes pages along. */
const API_DOCS_CONFIG =
  /^(?:mix\.exs|rebar\.config|doxyfile.*|.+\.doxy(?:file)?|\.yardopts|\.rdoc_options|\.?(?:type|js)doc.*\.json|dartdoc_options\.yaml|\.jazzy\.ya?ml)$/i;
/** DocC's catalogs, and wikis. */
const FLAT_FOLDER = /^(?:.*\/)?(?:[^/]+\.docc|(?:[^/]+[.-])?wiki|writerside)(?=\/)/i;

/** What a theme calls the parts of a page. */
const THEME_ID = /^(?:(?:main-|page-)?content|main|header|footer|comments)$/;

/** Where a program keeps its own texts. A page named in capitals is about that folder. */
const PROGRAM_FOLDER =
  /(?:^|\/)(public|static|assets|resources|locales?|i18n|views|content|prompts?)\/(?:.*\/)?[^A-Z/][^/]*$/;
const OTHER_FORGE = [".gitlab-ci.yml", "bitbucket-pipelines.yml"];

const programFolderOf = (page: string) =>
  docsFolderOf(page) === undefined ? PROGRAM_FOLDER.exec(page)?.[1] : undefined;
const stemOf = (path: string) =>
  withoutExtension(nameOf(path.replace(/\/$/, "")))
    .replace(/^\d+[.-]/, "")
    .toLowerCase();
const topOf = (page: string) => docsFolderOf(page) ?? page.slice(0, Math.max(0, page.indexOf("/")));

/** The folders of which the repository links to several pages on the web, each with that host. */
async function publishedFolders(tree: Tree, docs: Docs): Promise<Map<string, string>> {
  const addresses = [...(await tree.read(webPageReader, docs.pages)).values()].flat();
  const byHost = [...groupBy(addresses, ({ host }) => host)];
  const published = new Map<string, string>();
  for (const [folder, pages] of groupBy(docs.pages, topOf)) {
    const stems = new Set(pages.map(stemOf).filter((stem) => stem !== "readme" && stem !== "index"));
    const [host] =
      byHost.find(
        ([, all]) => new Set(all.flatMap(({ name }) => (stems.has(name) ? name : []))).size >= FEWEST_PAGES,
      ) ?? [];
    if (folder !== "" && host !== undefined) published.set(folder, host);
  }
  return published;
}

/** Gives what suggests that such a renderer shows a page. */
async function signFinder(tree: Tree, docs: Docs): Promise<(page: string) => string | undefined> {
  const published = await publishedFolders(tree, docs);
  const configs = tree.paths.filter((path) => API_DOCS_CONFIG.test(nameOf(path)));
  const folderNames = [...new Set(docs.pages.map((page) => nameOf(topOf(page))).filter(Boolean))];
  const named = [...(await tree.read(wordReader(folderNames), configs))];
  const vaults = [...tree.folders].filter((folder) => nameOf(folder) === ".obsidian").map(folderOf);
  return (page) => {
    const top = topOf(page);
    const { tool, dialect } = docs.siteOf(page);
    if (tool !== true && dialect === "templated") return tool;
    const host = published.get(top);
    if (host !== undefined) return `${top}/ seems to be published on ${host}, by rules of its own`;
    const [config] = named.find(([path, names]) => isWithin(folderOf(path), page) && names.includes(nameOf(top))) ?? [];
    if (config !== undefined) return `${config} may build docs from ${top}/, by rules of its own`;
    const flat = FLAT_FOLDER.exec(page)?.[0] ?? vaults.find((vault) => isWithin(vault, page));
    return flat === undefined ? undefined : `the tool that shows ${flat || "."}/ finds files by their names`;
  };
}

/** Lowers the faults that such a renderer could explain. It reads every page, so ask only once a link has failed. */
export async function otherRendererDoubts(
  tree: Tree,
  docs: Docs,
): Promise<(page: string, url: string, fault: Fault) => Fault> {
  const signOf = await signFinder(tree, docs);
  const forge = tree.folders.has(".github") ? undefined : OTHER_FORGE.find((name) => tree.files.has(name));
  const stems = lazy(() => new Set([...tree.files.keys()].map(stemOf)));
  const namesPage = (page: string, name: string) => topOf(page) !== "" && tree.files.has(`${topOf(page)}/${name}.md`);
  return (page, url, fault) => {
    const { proof, lacks } = fault;
    if (!proof || !lacks) return fault;
    const { path } = splitUrl(url);
    const doubted = (tool: string) => ({ ...fault, proof: { ...proof, tool } });
    const shownBy = programFolderOf(page);
    if (shownBy !== undefined && lacks.fragment === undefined && (isAddress(path) || shownBy.startsWith("prompt")))
      return doubted(`a program may show or send the pages in ${shownBy}/`);
    const [, top = "", ...below] = path.split("/");
    const isSiteAddress =
      isRooted(path) && isAddress(path) && (below.length > 0 || /#|\.html$/.test(url) || namesPage(page, top));
    if (isSiteAddress && lacks.fragment === undefined && !tree.folders.has(top))
      return doubted("it is written like the address of a site's page");
    if (forge !== undefined && lacks.guess !== undefined)
      return doubted(`${forge} suggests a forge with slugs of its own`);
    // Whoever climbs with `..` to a file means that file's path.
    const isByName = (isAddress(path) || !path.includes("../")) && stems().has(stemOf(path));
    const mayExplain =
      lacks.fragment === undefined
        ? isByName || path.endsWith(".html")
        : lacks.guess !== undefined || THEME_ID.test(lacks.fragment);
    const sign = mayExplain ? signOf(page) : undefined;
    return sign === undefined ? fault : doubted(sign);
  };
}
