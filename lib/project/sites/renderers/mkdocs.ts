import ignore from "ignore";
import { lazy } from "../../../model/collections.js";
import { isMarkdown } from "../../../model/file-kinds.js";
import { childOf, folderOf, isWithin, nameOf, resolvePath } from "../../../model/paths.js";
import type { Tree } from "../../../model/tree.js";
import { namedEntries, textAt, textsIn, valueAt, type Settings } from "../../../readers/docs/sites/settings.js";
import { wordReader } from "../../../readers/matches.js";
import { readSettings } from "../config.js";
import { outsideSite, withPlugins } from "../doubts.js";
import { LISTS_EVERY_PAGE, type AnchorRules, type Navigation, type OpenSite, type Site } from "../site.js";
import type { Target } from "../target.js";
import { HEADING_TEXTS, pythonSlug, pythonSlugWithEmoji } from "../slugs.js";
import {
  addressOf,
  assetsAt,
  basePathOf,
  below,
  folderFrom,
  isAddress,
  isRooted,
  routeKey,
  sourcesAt,
} from "../urls.js";

const INDEX_NAMES = ["index", "README"];
const MOST_PARENTS = 5;
const NAVIGATION_PLUGIN = /^(?:awesome-(?:pages|nav)|literate-nav|include_dir_to_nav|monorepo)$/;
/** These add no file, and leave links as they are written. Any other plugin may do either. */
const QUIET_PLUGIN =
  /^(?:search|minify.*|git-.*|social|tags|meta|offline|optimize|privacy|typeset|blog|redirects|mike|glightbox|mermaid2|section-index|autorefs|mkdocstrings|macros|markdownextradata|include-markdown|exclude.*|llmstxt|rss|htmlproofer|open-in-new-tab|techdocs-core|markdown-exec|table-reader|awesome-(?:pages|nav)|literate-nav)$/;
const ADDS_FILES = /\bon_(?:files|pre_build|post_build)\b/;
const CHANGES_PAGES = /\bon_(?:page_(?:markdown|content|read_source)|post_page)\b/;
/** Plugins that find a page by its name, wherever it is. */
const FINDS_BY_NAME = /links|obsidian|wiki|publisher/;
const INSTALLS_OR_RUNS =
  /(?:^|\/)pyproject\.toml$|requirements.*\.(?:txt|in)$|^\.github\/workflows\/|^\.readthedocs\.|^Makefile$/;
const LANGUAGE = /^[a-z]{2}(?:[-_][A-Za-z]{2,4})?$/;

/** With what it inherits. Undefined where any of that cannot be read. */
async function readConfig(tree: Tree, path: string, parents = 0): Promise<Settings | undefined> {
  const own = await readSettings(tree, path);
  if (path.endsWith(".toml")) return valueAt(own, "project") as Settings | undefined;
  const parent = textAt(own, "INHERIT");
  if (parent === undefined) return own;
  const inherited = parents < MOST_PARENTS && (await readConfig(tree, folderFrom(folderOf(path), parent), parents + 1));
  if (!inherited) return { ...own, hooks: [parent] };
  const merged = (key: string) => [inherited[key], own?.[key]].flat();
  return { ...inherited, ...own, plugins: merged("plugins"), markdown_extensions: merged("markdown_extensions") };
}

/** Zensical reads mkdocs.yml too, so only what installs or starts it tells the two apart. */
async function mayUseZensical(tree: Tree, config = ""): Promise<boolean> {
  const named = await tree.read(
    wordReader(["zensical"]),
    tree.paths.filter((path) => INSTALLS_OR_RUNS.test(path)),
  );
  return config.endsWith("zensical.toml") || [...named.values()].some((words) => words.length > 0);
}

/** The plugins and hooks that may supply a page, and those that may supply an anchor. */
async function extrasOf(tree: Tree, home: string, settings: Settings, plugins: string[]) {
  const unknown = plugins.filter((name) => !QUIET_PLUGIN.test(name)).map((name) => `the MkDocs plugin ${name}`);
  const extras = {
    pages: [...unknown],
    anchors: unknown.filter((name) => !/ (?:gen-files|i18n|monorepo)$/.test(name)),
  };
  for (const hook of textsIn(settings.hooks)) {
    const text = await tree.text(folderFrom(home, hook));
    const changesPages = text === undefined || CHANGES_PAGES.test(text);
    if (changesPages || ADDS_FILES.test(text)) extras.pages.push(hook);
    if (changesPages) extras.anchors.push(hook);
  }
  return extras;
}

function anchorRules(settings: Settings, plugins: Map<string, unknown>, extra: string | undefined): AnchorRules {
  const listed = namedEntries(settings.markdown_extensions);
  const extensions = new Map(
    [...listed].map(([name, options]) => [name.replace(/^(?:markdown\.extensions|pymdownx)\./, ""), options]),
  );
  const hasOwnSlugs = (name: string) =>
    Object.keys(extensions.get(name) ?? {}).some((key) => /slugify|separator/.test(key));
  const hasTemplates = ["macros", "markdownextradata", "table-reader"].some((name) => plugins.has(name));
  return {
    slug: extensions.has("emoji") ? pythonSlugWithEmoji : pythonSlug,
    headingTexts: [HEADING_TEXTS.python[extensions.has("smarty") ? "smart" : "plain"]],
    repeatMark: "_",
    fenceIds: true,
    explicitIds:
      extensions.has("attr_list") ||
      extensions.has("extra") ||
      plugins.has("techdocs-core") ||
      (!listed.size && !settings.site_name),
    generators: hasTemplates ? ["directive", "template"] : ["directive"],
    builtIn: /^(?:__|fn(?:ref\d*)?:|tag:)/,
    approximate: hasOwnSlugs("toc"),
    tabIds: hasOwnSlugs("tabbed"),
    doubtOf: () => extra && `${extra} may supply it`,
  };
}

function navigationOf(
  settings: Settings,
  plugins: Map<string, unknown>,
  root: string,
  blog: string | undefined,
): Navigation {
  const nav = settings.nav ?? settings.pages;
  if (!nav || [...plugins.keys()].some((name) => NAVIGATION_PLUGIN.test(name))) return LISTS_EVERY_PAGE;
  const listed = new Set(textsIn(nav).map((entry) => routeKey(folderFrom(root, entry).replace(/\.md$/, ""))));
  const leftOut = ignore({ ignorecase: false }).add(
    textsIn([settings.not_in_nav, settings.exclude_docs, settings.draft_docs]).join("\n"),
  );
  const isTranslated = plugins.has("i18n");
  return {
    reaches(page) {
      const path = below(root, page);
      const spellings = isTranslated
        ? [path, path.replace(/\.[\w-]{2,5}\.md$/, ".md"), path.replace(/^[\w-]{2,5}\//, "")]
        : [path];
      return (
        spellings.some(
          (spelling) =>
            /^(?:index|README|404)\.md$/.test(spelling) ||
            listed.has(routeKey(childOf(root, spelling).replace(/\.md$/, ""))),
        ) ||
        leftOut.ignores(path) ||
        (blog !== undefined && isWithin(blog, path))
      );
    },
  };
}

export const open: OpenSite = async ({ tree, files, home, config }): Promise<Site> => {
  const read = config === undefined ? {} : await readConfig(tree, config);
  const settings = read ?? {};
  const root = config === undefined ? home : folderFrom(home, textAt(settings, "docs_dir") ?? "docs");
  const plugins = new Map(
    [...namedEntries(settings.plugins)].map(([name, options]) => [name.replace(/^material\//, ""), options]),
  );
  const extras = await extrasOf(tree, home, read ?? { hooks: config }, [...plugins.keys()]);
  const excluded = ignore({ ignorecase: false }).add(textsIn(settings.exclude_docs).join("\n"));
  const names = lazy(() => new Set(tree.paths.filter((path) => isWithin(root, path)).map(nameOf)));
  const blog = plugins.has("blog") ? folderFrom("", textAt(plugins.get("blog"), "blog_dir") ?? "blog") : undefined;
  const moved = new Set(
    Object.keys(valueAt(plugins.get("redirects"), "redirect_maps") ?? {}).map((path) =>
      routeKey(path.replace(/\.md$/, "")),
    ),
  );
  const theme = textAt(settings, "theme", "custom_dir");
  const base = basePathOf(textAt(settings, "site_url") ?? "");
  const isZensical = await mayUseZensical(tree, config);
  const rootsLinks = textsIn(settings.validation).includes("relative_to_docs");

  /** The folder that a browser resolves the page's links against. */
  function addressFolderOf(page: string): string {
    const path = below(root, page);
    const staysInFolder =
      settings.use_directory_urls === false || INDEX_NAMES.includes(nameOf(path).replace(/\.\w+$/, ""));
    return staysInFolder ? folderOf(path) : path.replace(/\.\w+$/, "");
  }

  function servedAt(address: string): Target {
    const pages = isMarkdown(address) ? [] : sourcesAt(root, address, INDEX_NAMES);
    const assets = [root, ...(theme === undefined ? [] : [folderFrom(home, theme)])].flatMap((folder) =>
      assetsAt(folder, address),
    );
    // A page may have a dot in its name, as setup.sh.md has.
    const target = files.first(
      isAddress(address) ? [...pages, ...assets] : isMarkdown(address) ? [] : [...assets, ...pages],
    );
    if (!("missing" in target)) return target;
    if (moved.has(routeKey(address))) return { unknown: "it is redirected" };
    if (
      /^(?:sitemap\.xml|llms.*\.txt|objects\.inv|feed_\w+\.\w+)$/.test(address) ||
      (blog !== undefined && isAddress(address) && isWithin(blog, address))
    )
      return { unknown: "MkDocs may generate it" };
    return target;
  }

  function resolveRooted(path: string): Target {
    const address = resolvePath("", path) ?? "";
    const source = files.first([childOf(root, address)]);
    if ("found" in source) return source;
    const isInSite = isWithin(base, address);
    const target = servedAt(isInSite ? below(base, address) : address);
    if (!("missing" in target)) return target;
    if (isMarkdown(path) || rootsLinks) return source;
    return isInSite && settings.site_url ? target : outsideSite(base, target);
  }

  function resolveRelative(page: string, path: string, isHtml: boolean): Target {
    const written = resolvePath(folderOf(page), path);
    const source = files.first([written]);
    const isInSite = written !== undefined && isWithin(root, written);
    // MkDocs rewrites a Markdown link to a file among the docs, and leaves every other link to the browser.
    if (isInSite && !isHtml && !("missing" in source)) return source;
    // A browser drops the steps that would lead above the host's root.
    const address =
      addressOf(addressFolderOf(page), path) ??
      (isHtml && base === "" ? addressOf("", path.replace(/^(?:\.\.\/)+/, "")) : undefined);
    const served = address === undefined ? undefined : servedAt(address);
    if (served && !("missing" in served)) return served;
    // Zensical starts every link at the page's file, in HTML too.
    const fromFile = isZensical && isInSite ? ("found" in source ? source : servedAt(below(root, written))) : undefined;
    if (fromFile && !("missing" in fromFile)) return fromFile;
    if ("found" in source) {
      const why = isInSite
        ? "MkDocs does not adjust a path in HTML to the page's address"
        : `MkDocs publishes only ${root}/`;
      return { unpublished: source.found, why };
    }
    if (!isAddress(path)) return isHtml && served && !isMarkdown(path) ? served : source;
    return served ?? { unknown: "it leaves the site" };
  }

  /** A file among the docs that MkDocs leaves out. */
  function unlessLeftOut(page: string, file: string): Target {
    if (!isWithin(root, file) || file === root || !isWithin(root, page) || excluded.ignores(below(root, page)))
      return { found: file };
    if (excluded.ignores(below(root, file))) return { unpublished: file, why: "`exclude_docs` leaves it out" };
    const hasIndex = nameOf(file) === "README.md" && tree.files.has(childOf(folderOf(file), "index.md"));
    return hasIndex ? { unpublished: file, why: "MkDocs leaves out a README beside an index.md" } : { found: file };
  }

  /** Whether a plugin that we know finds the file under another path. */
  function isFoundElsewhere(path: string, [missing = ""]: string[]): boolean {
    if ([...plugins.keys()].some((name) => FINDS_BY_NAME.test(name) && !QUIET_PLUGIN.test(name)))
      return [nameOf(path), `${nameOf(path)}.md`].some((name) => names().has(name));
    if (!plugins.has("i18n")) return false;
    const [first = "", ...rest] = below(root, missing).split("/");
    const spellings = textsIn(plugins.get("i18n"))
      .filter((language) => LANGUAGE.test(language))
      .flatMap((language) => [
        missing.replace(/\.\w+$/, `.${language}$&`),
        childOf(root, [language, ...(LANGUAGE.test(first) ? [] : [first]), ...rest].join("/")),
      ]);
    return "found" in files.first([...spellings, childOf(root, rest.join("/"))]);
  }

  return {
    name: "MkDocs",
    url: textAt(settings, "site_url"),
    tool: true,
    roots: [root],
    dialect: "python",
    anchors: anchorRules(settings, plugins, extras.anchors[0]),
    suppliesReferences:
      /auto_append/.test(JSON.stringify(settings.markdown_extensions ?? "")) ||
      ((plugins.has("autorefs") || plugins.has("mkdocstrings")) && "full"),
    resolve(page, path, kind) {
      const target = isRooted(path) ? resolveRooted(path) : resolveRelative(page, path, kind === "html");
      if ("found" in target) return unlessLeftOut(page, target.found);
      if ("unpublished" in target && extras.pages[0] !== undefined)
        return { unknown: `${extras.pages[0]} may publish it` };
      if ("missing" in target && isFoundElsewhere(path, target.missing))
        return { unknown: "a plugin finds it elsewhere" };
      return withPlugins(tree, extras.pages, target);
    },
    navigation: () => Promise.resolve(navigationOf(settings, plugins, root, blog)),
  };
};
