import { groupBy } from "../../../model/collections.js";
import { isMarkdown } from "../../../model/file-kinds.js";
import { globMatcher } from "../../../model/glob.js";
import { childOf, folderOf, isWithin, nameOf, resolvePath } from "../../../model/paths.js";
import type { Tree } from "../../../model/tree.js";
import { frontMatterReader, textAt, textsIn, type Settings } from "../../../readers/docs/sites/settings.js";
import { isComputed } from "../../../readers/docs/placeholders.js";
import { readAddresses, readSettings } from "../config.js";
import { doubted, outsideSite, withPlugins } from "../doubts.js";
import { listsPages, menuEntries, templateMenus } from "../menus.js";
import { Routes, withAndWithout } from "../routes.js";
import type { LinkKind, OpenSite, Site } from "../site.js";
import type { Target } from "../target.js";
import { githubSlug, jekyllSlug } from "../slugs.js";
import {
  addressOf,
  basePathOf,
  below,
  folderFrom,
  isAddress,
  isRooted,
  routeKey,
  sourcesAt,
  splitUrl,
  withoutExtension,
} from "../urls.js";
import { resolveInTree } from "./github.js";
import { otherSite } from "./other.js";

/** These add no page beyond those that front matter names. Any other plugin may. */
const QUIET_PLUGIN =
  /^(?:jemoji|jekyll-(?:avatar|feed|mentions|redirect-from|seo-tag|sitemap|gist|github-metadata|include-cache|relative-links|remote-theme|default-layout|optional-front-matter|readme-index|titles-from-headings|toc))$/;
const FOREIGN_KEYS = ["source_dir", "execute", "only_build_toc_files", "sphinx", "launch_buttons", "bibtex_bibfiles"];
const POST = /(?:^|\/)_posts\/(?:.*\/)?\d{2,4}-\d\d?-\d\d?-([^/]+)\.\w+$/;

/** The `permalink` that the config gives a page: through its defaults, its collection or the site's style. */
function patternFor(settings: Settings, path: string, collection: string | undefined): string {
  const scopes = Array.isArray(settings.defaults) ? (settings.defaults as unknown[]) : [];
  const applies = (scope: unknown) =>
    textAt(scope, "values", "permalink") !== undefined &&
    isWithin(folderFrom("", textAt(scope, "scope", "path") ?? ""), path) &&
    [undefined, collection ?? "pages"].includes(textAt(scope, "scope", "type"));
  const style = textAt(settings, "permalink") ?? "";
  const ending = style === "pretty" || style.endsWith("/") ? "/" : "";
  return (
    textAt(scopes.findLast(applies), "values", "permalink") ??
    (collection === undefined
      ? `/:path${ending}`
      : (textAt(settings, "collections", collection, "permalink") ?? `/:collection/:path${ending}`))
  );
}

/** Undefined where the address holds a date or a category. */
function addressFor(settings: Settings, path: string, frontMatter: Settings | undefined): string | undefined {
  const [, collection, inCollection = path] = /^_([^/]+)\/(.*)$/.exec(path) ?? [];
  const own = textAt(frontMatter, "permalink");
  if (own === undefined && POST.test(path)) return undefined;
  const stem = withoutExtension(inCollection);
  const name = textAt(frontMatter, "slug") ?? nameOf(stem);
  const pattern = own ?? patternFor(settings, path, collection);
  const parts: Record<string, string | undefined> = {
    collection,
    path: pattern.includes(":basename") ? folderOf(stem) : stem,
    basename: nameOf(stem),
    name: jekyllSlug(nameOf(stem)).toLowerCase(),
    title: jekyllSlug(name, /[^\p{L}\p{M}\p{Nd}._~!$&'()+,;=@]+/gu),
    slug: jekyllSlug(name).toLowerCase(),
    output_ext: "",
  };
  const address = pattern.replace(/:([a-z_]+)/g, (whole, part: string) => parts[part] ?? whole);
  return address.includes(":") ? undefined : address.replace(/(?<=\/)(?:index|README)\/?$/, "");
}

/** The plugins that may add pages. */
function pluginsIn(tree: Tree, root: string, settings: Settings | undefined): string[] {
  if (!settings) return ["a config that cannot be read"];
  const named = textsIn([settings.plugins, settings.gems]).filter((name) => !QUIET_PLUGIN.test(name));
  const own = childOf(root, "_plugins");
  return [
    ...named.map((name) => `the Jekyll plugin ${name}`),
    ...(tree.folders.has(own) ? [`a plugin in ${own}`] : []),
  ];
}

const MENU_DATA = /^_data\/[^.]*(?:nav|menu|sidebar|toc)[^.]*\.(?:ya?ml|json)$/;

/** No theme, or one of GitHub Pages', none of which has a menu. */
const PLAIN_THEME =
  /^$|^pages-themes\/|^jekyll-theme-(?:architect|cayman|dinky|hacker|leap-day|merlot|midnight|minimal|modernist|primer|slate|tactile|time-machine)$/;

export const open: OpenSite = async ({ tree, files, home, config }): Promise<Site> => {
  const read = config === undefined ? {} : await readSettings(tree, config);
  const settings = read ?? {};
  // Hexo and Jupyter Book name their config alike.
  if (FOREIGN_KEYS.some((key) => key in settings) || tree.files.has(childOf(home, "_toc.yml")))
    return otherSite(files, [home]);
  const root = folderFrom(home, textAt(settings, "source") ?? ".");
  const collectionsFolder = folderFrom(root, textAt(settings, "collections_dir") ?? ".");
  const inSite = (path: string) => below(isWithin(collectionsFolder, path) ? collectionsFolder : root, path);
  const isExcluded = globMatcher(textsIn(settings.exclude).filter((pattern) => !/^\.?\/?$/.test(pattern)));
  const renders = (page: string) => !isExcluded(below(root, page)) && !/(?:^|\/)\./.test(below(root, page));
  const within = tree.paths.filter((path) => isWithin(root, path));
  const layouts = within.filter((path) => /^_(?:layouts|includes)\//.test(below(root, path)));
  const plugins = pluginsIn(tree, root, read);
  const base = basePathOf(textAt(settings, "baseurl") ?? "");
  const ownsHost = tree.files.has(childOf(root, "CNAME")) || (Boolean(settings.url) && base === "");

  const routes = new Routes(files, [root]);
  const addresses = new Map<string, string>();
  const frontMatter = await tree.read(
    frontMatterReader,
    within.filter((path) => (isMarkdown(path) || path.endsWith(".html")) && renders(path)),
  );
  for (const [page, [matter]] of frontMatter) {
    const address = addressFor(settings, inSite(page), matter);
    if (address === undefined)
      routes.addUnplaced(
        textAt(matter, "slug") ?? POST.exec(page)?.[1] ?? withoutExtension(nameOf(page)),
        "the address of a post is not worked out",
      );
    else {
      routes.add(address, page);
      addresses.set(page, address);
    }
    for (const former of textsIn(matter?.redirect_from)) routes.addUnknown(former, "it is redirected");
  }
  for (const path of within)
    if (/\.(?:s[ac]ss|coffee)$/.test(path)) routes.leaveOpen(folderOf(below(root, path)), "Jekyll may generate it");
  if (settings.theme ?? settings.remote_theme)
    for (const folder of ["assets/css", "assets/js"]) routes.leaveOpen(folder, "the theme may supply it");

  function resolve(page: string, path: string, kind: LinkKind): Target {
    // GitHub Pages rewrites a link to a file.
    const inTree = resolveInTree(files, page, path);
    const isFolder = "found" in inTree && tree.folders.has(inTree.found);
    if ("found" in inTree && !isFolder) return inTree;
    const own = addresses.get(page);
    const from = resolvePath("", own?.endsWith("/") ? own : folderOf(own ?? "")) ?? "";
    const address = addressOf(from, path);
    if (address === undefined) return isMarkdown(path) || isFolder ? inTree : { unknown: "it leaves the site" };
    // A project's pages are served under its name, which the config need not state.
    const spellings =
      isRooted(path) && !ownsHost && base === ""
        ? [address, address.replace(/^[^/]*\/?/, "")].filter(Boolean)
        : withAndWithout(base, address);
    const served = routes.at(
      spellings.length > 0 ? spellings : [address],
      isAddress(path) ? sourcesAt(root, address) : [],
    );
    if (isMarkdown(path)) return "found" in served || (isRooted(path) && root !== "") ? served : inTree;
    if ("found" in served) return served;
    if (isFolder) return inTree;
    if (!isRooted(path) && own === undefined) return { unknown: "its page's address is not known" };
    const isInSite = !isRooted(path) || kind === "expanded" || ownsHost || (base !== "" && isWithin(base, address));
    const explained = withPlugins(tree, plugins, served);
    return isInSite || !isAddress(path) ? explained : outsideSite(base, explained);
  }

  return {
    name: "Jekyll",
    url: textAt(settings, "url"),
    tool: true,
    roots: [root],
    renders,
    dialect: "templated",
    anchors: {
      slug: githubSlug,
      explicitIds: true,
      generators: ["template"],
      builtIn: /^(?:fn(?:ref)?:|markdown-toc|main-content$|content$)/,
      // Its pages are often read on GitHub too, and kramdown turns dashes and quotes into others before it makes a slug.
      approximate: true,
      layouts,
    },
    expand: (url) =>
      url
        .replace(/^\{\{ ?site\.baseurl ?\}\}\/?/, (whole) =>
          whole.endsWith("/") || textAt(settings, "baseurl")?.endsWith("/") ? "/" : "",
        )
        .replace(/^\{\{ ?["']\/?([^"']*)["'] ?\| ?(?:relative|absolute)_url ?\}\}/, "/$1")
        .replace(/^\/?\{% ?link \/?(\S+) ?%\}/, (_, path: string) => `/${childOf(root, path)}`),
    resolve,
    async menu() {
      const lists = within.filter((path) => MENU_DATA.test(below(root, path)));
      const literals = (await readAddresses(tree, lists)).filter(
        ({ value = "" }) => isRooted(value) && !isComputed(value),
      );
      const entries = menuEntries(literals, (url) =>
        doubted(resolve(childOf(root, "index.md"), splitUrl(url).path, "expanded"), {
          base: "a template may change the address",
        }),
      );
      // Where most lead nowhere, a template does.
      return [...groupBy(entries, ({ path }) => path).values()]
        .filter((list) => list.filter((entry) => "found" in entry.resolve(entry.url)).length * 2 >= list.length)
        .flat();
    },
    async navigation() {
      const theme = textAt(settings, "remote_theme") ?? textAt(settings, "theme") ?? "";
      const listsAll =
        /just-the-docs|minima|rtd/.test(theme) || (await listsPages(tree, layouts, /site\.(?:html_)?pages/));
      const isNamed = await templateMenus(tree, [
        ...layouts,
        ...within.filter((path) => /^_data\/|\.html$|^_config\./.test(below(root, path))),
      ]);

      const hasOwnMenus = PLAIN_THEME.test(theme) || within.some((path) => below(root, path).startsWith("_data/"));
      return {
        open: hasOwnMenus || listsAll ? undefined : `its theme ${theme} may list pages`,
        reaches(page) {
          const address = routeKey(addresses.get(page) ?? "");
          const isCollected = /(?:^|\/)_/.test(below(root, page));
          return listsAll || isCollected || address === "" || address === "404" || isNamed(address);
        },
      };
    },
  };
};
