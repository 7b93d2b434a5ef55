import { groupBy } from "../../../model/collections.js";
import { isMarkdown } from "../../../model/file-kinds.js";
import { ancestorsOf, childOf, folderOf, isWithin, nameOf, resolvePath } from "../../../model/paths.js";
import type { Tree } from "../../../model/tree.js";
import {
  frontMatterReader,
  namedEntries,
  textAt,
  textsIn,
  valueAt,
  type Settings,
} from "../../../readers/docs/sites/settings.js";
import { readAddresses, readSettings } from "../config.js";
import { doubted, outsideSite } from "../doubts.js";
import { menuEntries } from "../menus.js";
import { LEAVES_SITE, NO_CONFIG, Routes, withAndWithout } from "../routes.js";
import { LISTS_EVERY_PAGE, type OpenSite, type Site } from "../site.js";
import type { Target } from "../target.js";
import { HEADING_TEXTS, hugoPath, hugoSlug } from "../slugs.js";
import {
  addressOf,
  basePathOf,
  below,
  folderFrom,
  isAddress,
  isRooted,
  sourcesAt,
  splitUrl,
  trimSlashes,
  withoutExtension,
} from "../urls.js";
import { otherSite } from "./other.js";

const INDEX_NAMES = ["_index", "index"];
const HUGO_KEYS = ["baseurl", "contentdir", "theme", "languagecode", "module", "markup"];

/** Hugo takes keys in any letter case. */
function lowerKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(lowerKeys);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key.toLowerCase(), lowerKeys(inner)]));
}

/** The main file, and those in config/_default that each hold one key. */
async function readConfig(tree: Tree, home: string, config: string | undefined): Promise<Settings> {
  const settings: Settings = {};
  const parts = tree.paths.filter((path) => folderOf(path) === childOf(home, "config/_default"));
  for (const path of config === undefined ? [] : [config, ...parts]) {
    const [key = ""] = nameOf(path).split(".");
    const read = lowerKeys(await readSettings(tree, path));
    Object.assign(settings, key === "hugo" || key === "config" ? read : { [key]: read });
  }
  return settings;
}

/** The local folders that are mounted at a component's folder, with the path below it. */
function mountsOf(settings: Settings, home: string, component: string): { root: string; base: string }[] {
  const mounts = valueAt(settings, "module", "mounts");
  return (Array.isArray(mounts) ? mounts : []).flatMap((mount) => {
    const [source, target = ""] = [textAt(mount, "source"), textAt(mount, "target")];
    return source !== undefined && isWithin(component, target)
      ? { root: folderFrom(home, source), base: below(component, target) }
      : [];
  });
}

/** For each section that has one, the pattern of its pages' addresses. */
function permalinksIn(settings: Settings): Map<string, string> {
  const entries = [...namedEntries(settings.permalinks), ...namedEntries(valueAt(settings, "permalinks", "page"))];
  return new Map(entries.flatMap(([section, pattern]) => (typeof pattern === "string" ? [[section, pattern]] : [])));
}

/** The address that a pattern gives a page. What stays a token, such as a date or a title, is not worked out. */
function permalinkFor(pattern: string, path: string, slug: string | undefined): string {
  const parts: Record<string, string | undefined> = {
    slug,
    section: path.split("/")[0],
    sections: folderOf(path),
    filename: nameOf(path),
    contentbasename: nameOf(path),
    slugorfilename: slug ?? nameOf(path),
    slugorcontentbasename: slug ?? nameOf(path),
  };
  return trimSlashes(pattern.replace(/:(\w+)(?![\w[])/g, (token, name: string) => parts[name] ?? token));
}

/** Opens the addresses at which the build puts pages that the tree does not show. */
function openGenerated(routes: Routes, settings: Settings, scripts: string[]): void {
  for (const taxonomy of settings.taxonomies ? textsIn(settings.taxonomies) : ["tags", "categories"])
    routes.leaveOpen(taxonomy, "Hugo generates it");
  for (const pattern of ["section", "term", "taxonomy"].flatMap((kind) =>
    textsIn(valueAt(settings, "permalinks", kind)),
  ))
    routes.addDynamic(asRoute(pattern), OWN_ADDRESSES);
  for (const script of scripts) routes.leaveOpen(folderOf(script), `${script} may generate it`);
  for (const target of textsIn(valueAt(settings, "module", "imports")).filter((text) => isWithin("content", text)))
    routes.leaveOpen(hugoPath(below("content", target)), "a Hugo module may supply it");
}

const OWN_ADDRESSES = "the site's permalinks may put a page there";
const asRoute = (pattern: string) => pattern.replace(/:sections(?:\[[^\]]*\])?/g, "[...]").replace(/:\w+/g, "[part]");

export const open: OpenSite = async ({ tree, files, home, config }): Promise<Site | undefined> => {
  const settings = await readConfig(tree, home, config);
  if (nameOf(config ?? "").startsWith("config.") && !HUGO_KEYS.some((key) => key in settings))
    return "base_url" in settings ? otherSite(files, [childOf(home, "content")]) : undefined;
  if ("base_url" in settings) return otherSite(files, [childOf(home, "content")]);

  const languages = namedEntries(settings.languages);
  const mainLanguage = textAt(settings, "defaultcontentlanguage") ?? "en";
  const contents = [
    ...[...languages].flatMap(([language, options]) => {
      const folder = textAt(options, "contentdir");
      return folder === undefined ? [] : { root: folderFrom(home, folder), base: "", language };
    }),
    ...mountsOf(settings, home, "content").map((mount) => ({
      ...mount,
      language: languages.has(nameOf(mount.root)) ? nameOf(mount.root) : mainLanguage,
    })),
    {
      root: config === undefined ? home : folderFrom(home, textAt(settings, "contentdir") ?? "content"),
      base: "",
      language: mainLanguage,
    },
  ];
  const contentOf = (path: string) => contents.find(({ root }) => isWithin(root, path));
  const own = tree.paths.filter((path) => isWithin(home, path));
  const themes = textsIn(settings.theme).map((name) => childOf(home, `themes/${name}`));
  const statics = [...textsIn(settings.staticdir), "static", "assets"].map((folder) => folderFrom(home, folder));
  const routes = new Routes(files, [
    ...statics,
    ...themes.map((theme) => `${theme}/static`),
    ...contents.map(({ root }) => root),
  ]);
  const base = basePathOf(textAt(settings, "baseurl") ?? "");
  const permalinks = permalinksIn(settings);
  const hookFor = (kind: string) => own.find((path) => path.endsWith(`/render-${kind}.html`));
  const hooks = { link: hookFor("link"), image: hookFor("image") };
  const { smart, plain } = HEADING_TEXTS.hugo;
  const hasForeignAssets =
    valueAt(settings, "module", "imports") !== undefined ||
    mountsOf(settings, home, "static").length > 0 ||
    themes.some((theme) => !tree.folders.has(theme));

  const addresses = new Map<string, { address: string; language: string }>();
  const [bundles, computed] = [new Map<string, string>(), new Set<string>()];
  const pages = tree.paths.filter(
    (path) => /\.(?:md|markdown|html|adoc|org|rst|pandoc)$/.test(path) && contentOf(path),
  );
  for (const [page, [matter]] of await tree.read(frontMatterReader, pages)) {
    const content = contentOf(page);
    if (!content) continue;
    const suffix = /\.([\w-]+)\.\w+$/.exec(page)?.[1]?.toLowerCase() ?? "";
    const language = languages.has(suffix) ? suffix : content.language;
    const stem = withoutExtension(trimSlashes(`${content.base}/${below(content.root, page)}`));
    const named = languages.has(suffix) ? withoutExtension(stem) : stem;
    const path = hugoPath(INDEX_NAMES.includes(nameOf(named)) ? folderOf(named) : named);
    const written = textAt(matter, "slug");
    const slug = written && hugoPath(written);
    const pattern =
      nameOf(named) === "_index" ? undefined : permalinks.get(path.includes("/") ? (path.split("/")[0] ?? "") : "/");
    const usual =
      pattern === undefined ? childOf(folderOf(path), slug ?? nameOf(path)) : permalinkFor(pattern, path, slug);
    const address = trimSlashes(textAt(matter, "url") ?? usual).toLowerCase();
    if (address.includes(":")) {
      routes.addUnplaced(slug ?? nameOf(path), OWN_ADDRESSES);
      if (/:(?:slug|title)/.test(address)) computed.add(address);
    }
    // The files of a bundle follow its page.
    if (INDEX_NAMES.includes(nameOf(named))) bundles.set(address, folderOf(page));
    addresses.set(page, { address, language });
    // A theme's link hook looks a page up by its path, in the language of the page that links.
    for (const spelling of [address, path]) routes.add(`${language}/${spelling}`, page);
    for (const section of ancestorsOf(path)) routes.addUnknown(`${language}/${section}`, "Hugo generates it");
    for (const alias of textsIn(matter?.aliases))
      routes.addUnknown(`${language}/${addressOf(folderOf(address), alias.toLowerCase()) ?? ""}`, "it is redirected");
  }
  for (const pattern of computed) routes.addDynamic(asRoute(pattern.replace(/:year/, "2:year")), OWN_ADDRESSES);
  const scripts = own.filter((path) => path.endsWith("/_content.gotmpl"));
  openGenerated(
    routes,
    settings,
    scripts.map((path) => below(contentOf(path)?.root ?? home, path)),
  );
  const byName = groupBy(pages, (page) =>
    nameOf(withoutExtension(page).replace(/\/_?index$/, ""))
      .replace(/\.\w\w$/, "")
      .toLowerCase(),
  );

  /** `ref` also looks from the content's root, and then by name alone. Hugo does not build where it finds nothing. */
  function referredTo(root: string, path: string, missing: Target): Target {
    const stem = trimSlashes(path)
      .replace(/\.\w\w(?=\.md$)/, "")
      .replace(/(?:\/_?index)?\.md$|\/_?index$/, "")
      .toLowerCase();
    const namesakes = byName.get(nameOf(stem)) ?? [];
    const [page] = namesakes.filter(
      (found) => isWithin(root, found) && `/${hugoPath(found)}`.includes(`/${hugoPath(stem)}`),
    );
    if (page !== undefined && (config === undefined || !stem.includes("/"))) return { found: page };
    const served = routes.at([`${mainLanguage}/${hugoPath(stem)}`, hugoPath(stem)], []);
    if (!("missing" in served)) return served;
    if (page !== undefined) return { unknown: "it may be found by its name" };
    if (config === undefined && isRooted(path)) return { unknown: NO_CONFIG[1] };
    return doubted(missing, served.doubts ?? {});
  }

  const site: Site = {
    name: "Hugo",
    url: textAt(settings, "baseurl"),
    tool: true,
    roots: contents.map(({ root }) => root),
    dialect: "templated",
    anchors: {
      slug: hugoSlug,
      headingTexts:
        config !== undefined && valueAt(settings, "markup", "goldmark", "extensions", "typographer") === undefined
          ? [smart]
          : [smart, plain],
      explicitIds: true,
      generators: ["template"],
      builtIn: /^(?:fn(?:ref\d*)?:|TableOfContents$)/,
      approximate: /blackfriday|ascii/.test(textsIn(settings.markup).join()),
      termIds: valueAt(settings, "markup", "goldmark", "parser", "autodefinitiontermid") === true,
      layouts: own.filter((path) => path.includes("layouts/")),
    },
    expand: (url) => url.replace(/^\{\{[<%] ?(?:rel)?ref ["`]?([^\s"`=>]*)["`]? ?[>%]\}\}/, "$1"),
    resolve(page, path, kind) {
      const root = contentOf(page)?.root ?? home;
      const written = resolvePath(isRooted(path) ? root : folderOf(page), path);
      const source = files.first([written, ...(written && isAddress(path) ? sourcesAt("", written, INDEX_NAMES) : [])]);
      if (!("missing" in source)) return source;
      if (kind === "expanded") {
        if (written !== undefined && tree.folders.has(written)) return { found: written };
        return referredTo(root, path, { missing: source.missing.slice(isAddress(path) ? 1 : 0) });
      }
      const { address: from = "", language = mainLanguage } = addresses.get(page) ?? {};
      const address = addressOf(settings.uglyurls && !bundles.has(from) ? folderOf(from) : from, path);
      if (address === undefined) return LEAVES_SITE;
      const spellings = withAndWithout(base, address).flatMap((spelling) => {
        const key = spelling.toLowerCase().replace(/(?:\/_?index)?\.md$/, "");
        return [`${language}/${key}`, `${mainLanguage}/${key}`, key, spelling];
      });
      const served = routes.at(spellings, source.missing.slice(isAddress(path) ? 1 : 0));
      if (isMarkdown(path))
        return "found" in served ? served : files.first([written, resolvePath(root, path), resolvePath("", path)]);
      if (!("missing" in served)) return served;
      const inBundle = withAndWithout(base, address).flatMap((spelling) =>
        ancestorsOf(spelling).flatMap((folder) => {
          const bundle = bundles.get(folder);
          return bundle === undefined ? [] : childOf(bundle, below(folder, spelling));
        }),
      );
      const resource = files.first(inBundle);
      if ("found" in resource) return resource;
      if (config === undefined && (isRooted(path) || isAddress(path))) return { unknown: NO_CONFIG[1] };
      if (!isAddress(path))
        return hasForeignAssets && isRooted(path)
          ? { unknown: "a theme or a mount may supply it" }
          : { missing: isRooted(path) ? statics.map((folder) => childOf(folder, address)) : source.missing };
      if (isRooted(path) && !isWithin(base, address)) return outsideSite(base, served);
      const hook = hooks[kind === "image" ? kind : "link"];
      return hook === undefined ? served : doubted(served, { base: `${hook} may rewrite it` });
    },
    navigation: () => Promise.resolve(LISTS_EVERY_PAGE),
    async menu() {
      const parts = own.filter((path) => folderOf(path) === childOf(home, "config/_default"));
      const literals = (
        await readAddresses(tree, [...new Set([...(config === undefined ? [] : [config]), ...parts])])
      ).filter(
        ({ keys, path = "" }) =>
          [nameOf(path), ...keys].some((key) => /^menus?(?:\.|$)/.test(key)) && !keys.includes("params"),
      );
      // An entry may be for any language.
      return menuEntries(literals, (url, { keys }) => {
        const [written, kind] = [trimSlashes(splitUrl(url).path), keys.at(-1) === "url" ? "link" : "expanded"] as const;
        const path = `/${kind === "link" && !isWithin(base, written) ? childOf(base, written) : written}`;
        const targets = contents.map(({ root }) => site.resolve(childOf(root, "_index.md"), path, kind));
        const target = targets.find((one) => !("missing" in one)) ?? targets[0] ?? LEAVES_SITE;
        return hasForeignAssets ? doubted(target, { absent: "a theme or a module may supply it" }) : target;
      });
    },
  };
  return site;
};
