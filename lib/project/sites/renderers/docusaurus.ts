import { groupBy } from "../../../model/collections.js";
import { isMarkdown } from "../../../model/file-kinds.js";
import { childOf, folderOf, isWithin, nameOf, resolvePath } from "../../../model/paths.js";
import type { Tree } from "../../../model/tree.js";
import { isScript, type ScriptSettings } from "../../../readers/docs/sites/script-settings.js";
import { frontMatterReader, textAt } from "../../../readers/docs/sites/settings.js";
import { readScripts, readSettings } from "../config.js";
import { outsideSite, withPlugins } from "../doubts.js";
import { menuEntries } from "../menus.js";
import { LEAVES_SITE, NO_CONFIG, Routes, withAndWithout } from "../routes.js";
import type { MenuEntry, Navigation, OpenSite, Site } from "../site.js";
import type { Target } from "../target.js";
import { githubSlug } from "../slugs.js";
import {
  addressOf,
  below,
  folderFrom,
  isAddress,
  isRooted,
  sourcesAt,
  splitUrl,
  trimSlashes,
  withoutExtension,
} from "../urls.js";
import { collectionsOf, docAt, type Collection, type Doc } from "./docusaurus-content.js";

/** These add no page. Any other plugin may. */
const QUIET_PLUGIN =
  /content-(?:docs|pages)|pwa|sass|ideal-image|google-|analytics|sitemap|search|zoom|tailwind|svgr|client-redirects|dotenv|mermaid|llms|less|gtag|posthog|segment|vercel|scarf|rsdoctor/;
const isPartial = (path: string) => /(?:^|\/)_/.test(path);

/** The plugins that may add pages. */
function pluginsIn(settings: ScriptSettings): string[] {
  const plugins = settings.under("plugins");
  const named = [
    ...plugins.texts("plugins"),
    ...plugins.texts("plugins", "resolve"),
    ...plugins.texts("plugins", "name"),
  ];
  const isComputed = settings.has("plugins") && named.length === 0 && plugins.literals.length > 1;
  return [
    ...named.filter((name) => !QUIET_PLUGIN.test(name)).map((name) => `the Docusaurus plugin ${name}`),
    ...(isComputed || settings.isComputed("numberPrefixParser") ? ["the site's config"] : []),
    ...(plugins.has("createRedirects") ? ["a computed redirect"] : []),
  ];
}

const missingDoc = (tree: Tree, root: string, id: string, plugins: string[]): Target =>
  withPlugins(tree, plugins, { missing: ["md", "mdx"].map((ending) => childOf(root, `${id}.${ending}`)) });

/** The ids that a sidebar names. Docusaurus does not build where one is no doc's. */
async function sidebarEntries(
  tree: Tree,
  collection: Collection,
  ids: ReadonlyMap<string, string>,
  plugins: string[],
): Promise<MenuEntry[]> {
  const sidebar = await readScripts(tree, [collection.sidebar]);
  const docObjects = new Set(sidebar.at("type").flatMap(({ value, object }) => (value === "doc" ? object : [])));
  const named = sidebar.literals.filter(({ keys, isItem, object }) =>
    isItem
      ? (keys.length === 1 || keys.at(-1) === "items") && !keys.includes("customProps")
      : keys.at(-1) === "id" && docObjects.has(object),
  );
  // Where code builds the list, its strings may be only parts of ids.
  const isBuilt = sidebar.mention(/^(?:map|flatMap|reduce)$/) !== undefined || sidebar.isComputed("id");
  return menuEntries(isBuilt ? [] : named, (id) => {
    const page = ids.get(id.replace(/^version-[^/]+\//, ""));
    if (page !== undefined) return { found: page };
    return missingDoc(tree, collection.root, id, plugins);
  });
}

async function navigationOf(
  tree: Tree,
  docs: Map<string, Doc & { collection: Collection }>,
  config: ScriptSettings,
): Promise<Navigation> {
  const reached = new Set<string>();
  let open: string | undefined;
  const linked = new Set([...config.texts("to"), ...config.texts("href")].map(trimSlashes));
  for (const collection of new Set([...docs.values()].map((doc) => doc.collection))) {
    const sidebar = await readScripts(tree, [collection.sidebar]);
    const ids = new Set([...sidebar.texts(), ...config.texts("docId")].map((id) => id.replace(/^version-[^/]+\//, "")));
    const folders = sidebar.texts("dirName").map((folder) => folderFrom(collection.root, folder));
    if (sidebar.has("require") || sidebar.mention(/^\.\.?\//))
      open = `${collection.sidebar ?? ""} takes in other files`;
    for (const [page, doc] of docs) {
      if (doc.collection !== collection) continue;
      const isListed = ids.has(doc.id) || linked.has(doc.address) || folders.some((folder) => isWithin(folder, page));
      if (isListed || sidebar.literals.length === 0 || doc.address === collection.base) reached.add(page);
    }
  }
  return { reaches: (page) => reached.has(page) || !docs.has(page), open };
}

export const open: OpenSite = async ({ tree, files, home, config }): Promise<Site> => {
  const settings = await readScripts(tree, [config]);
  const collections: Collection[] =
    config === undefined
      ? [{ root: home, base: "docs", sharedBase: "docs", sidebar: undefined }]
      : await collectionsOf(tree, home, settings);
  const collectionOf = (path: string) => collections.findLast(({ root }) => isWithin(root, path));
  const blog = folderFrom(home, settings.texts("blog", "path")[0] ?? "blog");
  const blogBase = trimSlashes(settings.texts("blog", "routeBasePath")[0] ?? "blog");
  const pagesRoot = childOf(home, "src/pages");
  const roots = [...collections.map(({ root }) => root), blog, pagesRoot, childOf(home, "i18n")];
  const statics = [...settings.texts("staticDirectories"), "static"].map((folder) => folderFrom(home, folder));
  const siteBase = trimSlashes(settings.texts("baseUrl").find((url) => url.startsWith("/")) ?? "");
  const plugins = pluginsIn(settings);
  const keepsNumbers = settings.texts("numberPrefixParser").includes("false");
  // Any version may then be served with no version in its address, or under a name that is computed.
  const hasComputedVersions =
    ["lastVersion", "versions", "onlyIncludeVersions"].some((key) => settings.isComputed(key)) ||
    settings.under("versions").isComputed("path");

  const routes = new Routes(files, statics);
  const docs = new Map<string, Doc & { collection: Collection }>();
  const pages = tree.paths.filter((path) => isMarkdown(path) && collectionOf(path));
  const frontMatter = await tree.read(frontMatterReader, pages);
  for (const page of pages) {
    const collection = collectionOf(page);
    if (!collection || isPartial(below(collection.root, page))) continue;
    const doc = docAt(collection, page, frontMatter.get(page)?.[0], keepsNumbers);
    docs.set(page, { ...doc, collection });
    if (collection.original !== undefined) continue;
    routes.add(doc.address, page);
    if (hasComputedVersions) routes.addUnplaced(nameOf(doc.address), "the addresses of the versions are computed");
  }
  for (const path of tree.paths)
    if (isWithin(pagesRoot, path) && (isScript(path) || isMarkdown(path)))
      routes.add(withoutExtension(below(pagesRoot, path)), path);
  // The config may compute its sidebar's path, and a sidebar may take in others.
  const sidebarFiles = tree.paths.filter(
    (path) => isWithin(home, path) && /sidebars?[^/]*\.(?:[cm]?[jt]s|json)$/i.test(path),
  );
  for (const { root, base, sidebar } of collections) {
    const categories = tree.paths.filter((path) => isWithin(root, path) && path.includes("/_category_."));
    const slugs = (await readScripts(tree, [sidebar, ...sidebarFiles])).texts("slug");
    for (const path of categories) slugs.push(...[textAt(await readSettings(tree, path), "link", "slug") ?? []].flat());
    for (const slug of slugs) routes.addUnknown(`${base}/${slug}`, "Docusaurus generates it");
    for (const folder of ["category", "tags"]) routes.leaveOpen(`${base}/${folder}`, "Docusaurus generates it");
  }
  for (const folder of [blogBase, "search", ...settings.texts("locales")])
    routes.leaveOpen(folder, "Docusaurus generates it");
  routes.addUnknown("", "it is the site's home");
  for (const from of settings.under("redirects").texts("from")) routes.addUnknown(from, "it is redirected");
  for (const folder of settings.under("plugins").texts("routeBasePath"))
    if (!collections.some(({ sharedBase }) => sharedBase === trimSlashes(folder)))
      routes.leaveOpen(folder, "a plugin serves it");
  for (const post of tree.paths.filter((path) => blogBase === "" && isMarkdown(path) && isWithin(blog, path)))
    routes.addUnplaced(
      nameOf(withoutExtension(post).replace(/\/index$/, "")).replace(/^[\d-]{11}/, ""),
      "a post may be there",
    );
  routes.doubtComputed(settings, ["presets.docs", "docs.path", "routeBasePath", "staticDirectories", "redirects"]);
  if (config === undefined) routes.leaveMatchesOpen(...NO_CONFIG);

  /** A link to a Markdown file is a path, from the page, its collection or the site. */
  function sourceAt(page: string, path: string): Target {
    const { root = blog, original } = collectionOf(page) ?? {};
    const folders = [...(isRooted(path) ? [] : [folderOf(page)]), ...(path.startsWith(".") ? [] : [root, home])];
    const paths = folders.map((folder) => resolvePath(folder, path));
    const originals = paths.map((found) =>
      original && found && isWithin(root, found) ? childOf(original, below(root, found)) : undefined,
    );
    const target = files.first([
      ...paths,
      ...originals,
      ...(isRooted(path) ? statics.map((folder) => resolvePath(folder, path)) : []),
    ]);
    const isOutside =
      "found" in target && isMarkdown(path) && ![...roots, ...statics].some((folder) => isWithin(folder, target.found));
    if (isOutside) return { unpublished: target.found, why: "it is in no folder that Docusaurus publishes" };
    // A plugin that writes docs keeps them in a folder of its own.
    return isMarkdown(path) && !tree.folders.has(folderOf(paths[0] ?? ""))
      ? withPlugins(tree, plugins, target)
      : target;
  }

  /** The folders against which a browser may resolve a doc's links. A host may add a slash to its address. */
  function foldersOf({ address, addressFolder }: Doc): string[] {
    if (settings.texts("trailingSlash").includes("true")) return [address];
    return [settings.has("trailingSlash") ? folderOf(address) : addressFolder, address];
  }

  function pageAt(page: string, path: string): Target {
    const doc = docs.get(page);
    if (!isRooted(path) && !doc) return { unknown: "its page's address is not known" };
    const from = doc ? foldersOf(doc) : [""];
    const addresses = from
      .flatMap((folder) => addressOf(folder, path) ?? [])
      .flatMap((address) => withAndWithout(siteBase, address));
    const [address] = addresses;
    if (address === undefined) return LEAVES_SITE;
    const holders = collections
      .filter(({ base }) => isWithin(base, address))
      .sort((a, b) => b.base.length - a.base.length);
    const sources = isAddress(path)
      ? holders.flatMap(({ root, base }) => sourcesAt(root, below(base, address), ["index"], ["md", "mdx"]))
      : [];
    const target = routes.at(addresses, sources);
    if ("found" in target && doc?.collection.original !== undefined) return { unknown: "it may lead to a translation" };
    const explained = withPlugins(tree, plugins, target);
    return isAddress(path) && holders.length === 0 ? outsideSite("", explained) : explained;
  }

  return {
    name: "Docusaurus",
    url: settings.at("url").find(({ keys, range }) => keys.length === 1 && range)?.value,
    tool: true,
    roots,
    dialect: "mdx",
    anchors: {
      slug: githubSlug,
      explicitIds: true,
      generators: ["component"],
      builtIn: /^(?:__docusaurus|(?:user-content-)?fn(?:ref)?-|footnote-label)/,
      approximate: settings.has("maintainCase"),
    },
    resolve(page, path, kind) {
      if (path.startsWith("@site/")) return files.first([resolvePath(home, path.slice("@site".length))]);
      if (/^[@~]/.test(path)) return { unknown: "it starts with an alias" };
      if (isMarkdown(path)) return sourceAt(page, path);
      const asset = sourceAt(page, path);
      if (!("missing" in asset)) return asset;
      const served = pageAt(page, path);
      return isAddress(path) || isRooted(path) || "found" in served || kind === "html" ? served : asset;
    },
    async menu() {
      const entries = [];
      for (const [collection, own] of groupBy(docs, ([, doc]) => doc.collection)) {
        const ids = new Map(own.map(([page, { id }]) => [id, page]));
        if (collection.original === undefined) entries.push(await sidebarEntries(tree, collection, ids, plugins));
      }
      const bars = settings.literals.filter(({ keys }) => keys.includes("navbar") || keys.includes("footer"));
      const named = (key: string) => bars.filter(({ keys }) => keys.at(-1) === key);
      const docNamed = (id: string): Target => {
        // The id of a category's generated page is its address.
        if (isRooted(id)) return pageAt("", `/${trimSlashes(`${collections[0]?.base ?? ""}${id}`)}`);
        const [page] = [...docs].find(([, doc]) => doc.id === id) ?? [];
        return page === undefined ? missingDoc(tree, collections[0]?.root ?? home, id, plugins) : { found: page };
      };
      return [
        ...entries.flat(),
        ...menuEntries(named("to"), (url) => pageAt("", `/${trimSlashes(splitUrl(url).path)}`)),
        ...menuEntries(named("docId"), docNamed),
      ];
    },
    navigation: () => navigationOf(tree, docs, settings),
  };
};
