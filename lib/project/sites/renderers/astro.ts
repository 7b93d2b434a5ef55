import { isMarkdown } from "../../../model/file-kinds.js";
import { childOf, folderOf, isWithin, nameOf, resolvePath } from "../../../model/paths.js";
import { escapeRegExp } from "../../../model/words.js";
import { frontMatterReader, textAt } from "../../../readers/docs/sites/settings.js";
import { readScripts } from "../config.js";
import { doubted, outsideSite, withPlugins } from "../doubts.js";
import { menuEntries, templateMenus } from "../menus.js";
import { LEAVES_SITE, NO_CONFIG, Routes, withAndWithout } from "../routes.js";
import type { OpenSite, Site } from "../site.js";
import type { Target } from "../target.js";
import { githubSlug } from "../slugs.js";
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
  trimSlashes,
  withoutExtension,
} from "../urls.js";

const LOCALE = /^[a-z]{2}(?:-[a-z]{2,4})?(?:\/|$)/;
const CONTENT_CONFIG = /\/content[./]config\.m?[jt]s$/;
/** These add no page. Any other integration or Starlight plugin may. */
const QUIET_INTEGRATION =
  /^(?:starlight|mdx|sitemap|tailwind|react|preact|vue|svelte|solid(?:Js)?|icon|mermaid|expressiveCode|starlight(?:LinksValidator|ImageZoom|DocSearch|LlmsTxt|Theme\w*|SidebarTopics|ScrollToTop|GitHubAlerts|Giscus|Blog))$/;

export const open: OpenSite = async ({ tree, files, home, config }): Promise<Site> => {
  const settings = await readScripts(tree, [config]);
  const source = folderFrom(home, settings.texts("srcDir")[0] ?? "src");
  const pagesRoot = childOf(source, "pages");
  const docsRoot = config === undefined ? home : childOf(source, "content/docs");
  const isStarlight = config === undefined || settings.mention(/starlight/) !== undefined;
  const base = trimSlashes(settings.texts("base")[0] ?? "");
  const routes = new Routes(files, [folderFrom(home, settings.texts("publicDir")[0] ?? "public")]);

  const addresses = new Map<string, string>();
  for (const path of tree.paths.filter((found) => isWithin(pagesRoot, found))) {
    const address = withoutExtension(below(pagesRoot, path));
    if (address.includes("[")) routes.addDynamic(address, "a dynamic route may serve it");
    else addresses.set(path, routeKey(address));
  }
  const docs = isStarlight
    ? tree.paths.filter((path) => isWithin(docsRoot, path) && /\.(?:mdx?|mdoc)$/.test(path))
    : [];
  for (const [page, [matter]] of await tree.read(frontMatterReader, docs)) {
    const path = withoutExtension(below(docsRoot, page)).split("/").map(githubSlug).join("/");
    addresses.set(page, routeKey(textAt(matter, "slug") ?? path));
  }
  for (const [page, address] of addresses) routes.add(address, page);
  for (const { keys } of settings.under("redirects").literals) {
    const from = keys[keys.indexOf("redirects") + 1] ?? "";
    if (from.includes("[")) routes.addDynamic(from, "it may be redirected");
    else routes.addUnknown(from, "it is redirected");
  }
  if (settings.isComputed("redirects")) routes.leaveOpen("", "the site's redirects are computed");
  routes.doubtComputed(settings, ["srcDir", "publicDir"]);
  const loaders = await readScripts(
    tree,
    tree.paths.filter((path) => isWithin(source, path) && CONTENT_CONFIG.test(path)),
  );
  const docsLoader = loaders.under("docs").under("loader");
  if (docsLoader.has("generateId") || docsLoader.has("base")) routes.leaveOpen("", "the site has a loader of its own");
  // A route of the site's own serves each page of its other collections.
  for (const path of tree.paths.filter(
    (found) => isWithin(source, found) && isMarkdown(found) && !addresses.has(found),
  ))
    routes.addUnplaced(nameOf(routeKey(withoutExtension(path))), "a dynamic route may serve it");
  const blog = settings.mention(/^starlight-?blog$/i) && trimSlashes(settings.texts("prefix")[0] ?? "blog");
  if (blog)
    routes.leaveMatchesOpen(
      new RegExp(`(?:^|/)${escapeRegExp(blog)}(?:$|/(?:tags|authors|\\d+)\\b)`),
      "the blog plugin generates it",
    );
  const integrations = settings.literals
    .flatMap(({ keys, value }) =>
      value === undefined && /^(?:integrations|plugins)$/.test(keys.at(-2) ?? "") && !keys.includes("vite")
        ? (keys.at(-1) ?? [])
        : [],
    )
    .filter((name) => !QUIET_INTEGRATION.test(name))
    .map((name) => `the Astro integration ${name}`);
  if (config === undefined) routes.leaveMatchesOpen(...NO_CONFIG);
  const rewritesLinks =
    integrations.length > 0 ||
    ["remarkPlugins", "rehypePlugins", "processor"].some((key) => settings.has(key)) ||
    config === undefined;
  const servedApart = new Set(
    settings
      .texts("link")
      .filter((link) => /^https?:/.test(link))
      .map(basePathOf),
  );
  const withoutLocale = (address: string) => (settings.has("locales") ? address.replace(LOCALE, "") : address);

  /** `written` are the addresses that a link may stand for. */
  function servedAt(written: string[], isPage: boolean): Target {
    const spellings = written.flatMap((address) => withAndWithout(base, address));
    const [address] = spellings;
    if (address === undefined) return LEAVES_SITE;
    const sources = (isPage ? spellings : []).flatMap((one) =>
      sourcesAt(isStarlight ? docsRoot : pagesRoot, one, ["index"], ["md", "mdx"]),
    );
    const served = routes.at(spellings, sources);
    if (!("missing" in served)) return served;
    // Starlight serves the default language's page where a translation is lacking.
    const defaultLocale = settings.texts("defaultLocale")[0] ?? "";
    const fallback = routes.at([withoutLocale(address), childOf(defaultLocale, withoutLocale(address))], []);
    if (settings.has("locales") && !("missing" in fallback))
      return { unknown: "the page of another language stands in for it" };
    if (servedApart.has(routeKey(address)))
      return doubted(served, { absent: "a menu gives its full address, so the host may serve it apart" });
    return withPlugins(tree, integrations, served);
  }

  return {
    name: "Astro",
    url: settings.wholeTexts("site")[0],
    tool: true,
    roots: config === undefined ? [home] : [source],
    dialect: "gfm",
    anchors: {
      slug: githubSlug,
      explicitIds: rewritesLinks,
      generators: ["component"],
      builtIn: /^(?:_top$|(?:user-content-)?fn(?:ref)?-|footnote-label$|tab-)/,
      // Astro drops a slug's last hyphen, and turns dashes into others before it makes one.
      approximate: true,
      layouts: tree.paths.filter((path) => isWithin(source, path) && path.endsWith(".astro")),
    },
    resolve(page, path, kind) {
      if (/^[@~]/.test(path)) return { unknown: "it starts with an alias" };
      const file = files.first([resolvePath(isRooted(path) ? home : folderOf(page), path)]);
      if (isMarkdown(path) && "found" in file && !rewritesLinks)
        return { unpublished: file.found, why: "Astro does not turn a file's path into its address" };
      if (isMarkdown(path) && "missing" in file && rewritesLinks && !isRooted(path)) {
        const twin = files.first(
          file.missing.flatMap((name) => ["md", "mdx"].map((end) => `${withoutExtension(name)}.${end}`)),
        );
        return "found" in twin ? twin : doubted(file, { tool: "a plugin of the site may rewrite the link" });
      }
      if (!("missing" in file) || (!isRooted(path) && (kind === "image" || isMarkdown(path)))) return file;
      const own = addresses.get(page);
      if (own === undefined && !isRooted(path)) return { unknown: "its page's address is not known" };
      // Whether an address ends in a slash depends on the host.
      const written = [own ?? "", folderOf(own ?? "")].flatMap((from) => addressOf(from, path) ?? []);
      const served = servedAt(written, isAddress(path));
      return isRooted(path) && !isWithin(base, written[0] ?? "") ? outsideSite(base, served) : served;
    },
    menu() {
      const entries = settings
        .under("sidebar")
        .literals.filter(({ keys, isItem }) =>
          (isItem ? /^(?:sidebar|items)$/ : /^(?:slug|link)$/).test(keys.at(-1) ?? ""),
        );
      return Promise.resolve(
        menuEntries(isStarlight ? entries : [], (url) => servedAt([trimSlashes(splitUrl(url).path)], true)),
      );
    },
    async navigation() {
      const sidebar = settings.under("sidebar");
      const listed = new Set(sidebar.texts().map(routeKey));
      const folders = sidebar.texts("directory").map(trimSlashes);
      const isNamed = await templateMenus(
        tree,
        tree.paths.filter((path) => isWithin(source, path) && /\.(?:astro|ts|js|json|mdx)$/.test(path)),
      );
      return {
        reaches(page) {
          const address = addresses.get(page);
          // The pages of a content collection are listed by the route that serves them.
          if (address === undefined || !isWithin(docsRoot, page) || listed.size === 0) return true;
          const spellings = [address, withoutLocale(address), withoutLocale(below(docsRoot, page))];
          return (
            isNamed(address) ||
            (blog !== undefined && isWithin(blog, withoutLocale(address))) ||
            spellings.some(
              (path) =>
                path === "" || path === "404" || listed.has(path) || folders.some((folder) => isWithin(folder, path)),
            )
          );
        },
        open: settings.isComputed("sidebar") ? "code builds its sidebar" : undefined,
      };
    },
  };
};
