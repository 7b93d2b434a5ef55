import { isMarkdown } from "../../../model/file-kinds.js";
import { globMatcher } from "../../../model/glob.js";
import { ancestorsOf, childOf, folderOf, isWithin, nameOf, resolvePath } from "../../../model/paths.js";
import type { Tree } from "../../../model/tree.js";
import { isScript, type Literal, type ScriptSettings } from "../../../readers/docs/sites/script-settings.js";
import { textAt } from "../../../readers/docs/sites/settings.js";
import { readScripts, readSettings } from "../config.js";
import { doubted } from "../doubts.js";
import { menuEntries } from "../menus.js";
import { Routes } from "../routes.js";
import type { MenuEntry, Navigation, OpenSite, Site } from "../site.js";
import type { Target } from "../target.js";
import { headingText, vitepressSlug, vitepressText } from "../slugs.js";
import {
  addressOf,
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

const BUILDS_MENUS =
  /sidebar.*(?:generat|auto)|(?:generat|auto|with).*sidebar|vitepress-sidebar|^readdir|^glob(?:by)?(?:Sync)?$|glob(?:by)?$/i;
const COMPUTED_REWRITES = "the site's rewrites are computed";
const PARAMETER = /\[[^\]/]+\]/;

/** `rewrites` as functions from a source's path to its published path. Undefined where they are computed. */
function rewritesIn(settings: ScriptSettings): ((path: string) => string) | undefined {
  const pairs = settings.literals.filter(({ keys, value }) => keys.at(-2) === "rewrites" && value !== undefined);
  if (settings.isComputed("rewrites") || (settings.has("rewrites") && pairs.length === 0)) return undefined;
  if (pairs.some(({ keys }) => /[(){}?+]/.test((keys.at(-1) ?? "").replaceAll("(.*)", "")))) return undefined;
  const parameter = /:(\w+)(\*|\(\.\*\))?/g;
  const rules = pairs.map(({ keys, value = "" }) => ({
    from: new RegExp(
      `^${(keys.at(-1) ?? "").replace(/:(\w+)(\*|\(\.\*\))?|[^\w/-]/g, (mark, name?: string, rest?: string) => (name ? `(?<_${name}>${rest ? ".*" : "[^/]+"})` : `\\${mark}`))}$`,
    ),
    to: value.replace(parameter, "$$<_$1>"),
  }));
  return (path) => {
    const rule = rules.find(({ from }) => from.test(path));
    return rule ? path.replace(rule.from, rule.to) : path;
  };
}

const hasComputedLinks = (menus: ScriptSettings) => menus.isComputed("link") || menus.isComputed("base");

function navigationOf(menus: ScriptSettings, root: string, published: (page: string) => string): Navigation {
  const texts = menus.texts();
  const keyOf = (link: string) => routeKey(splitUrl(link).path.replace(/^\.\//, "").replace(/\.md$/, ""));
  const listed = new Set(texts.map(keyOf));
  const links = menus.texts("link");
  for (const base of new Set(menus.texts("base"))) for (const link of links) listed.add(keyOf(`${base}/${link}`));
  const endings = links.filter((link) => link.startsWith("*")).map((link) => `/${keyOf(link.slice(1))}`);
  const isLoaded = globMatcher([
    ...menus.texts("createContentLoader"),
    ...menus.texts("srcExclude"),
    ...links.filter((link) => /^[^*]+\*/.test(link)).map((link) => `${link}*`),
  ]);
  // Where code puts a link together, any string may be its end.
  const ends = hasComputedLinks(menus) ? new Set(texts.map((text) => keyOf(text.replace(/^.*\*/, "")))) : undefined;
  const builder = menus.mention(BUILDS_MENUS);
  return {
    reaches(page) {
      const key = keyOf(published(page));
      return (
        key === "" ||
        key === "404" ||
        listed.has(key) ||
        endings.some((ending) => `/${key}`.endsWith(ending)) ||
        (ends && ancestorsOf(key).some((folder) => ends.has(below(folder, key)))) === true ||
        isLoaded(below(root, page)) ||
        PARAMETER.test(page)
      );
    },
    open: builder && `its menus may be built by ${builder}`,
  };
}

function rootOf(tree: Tree, home: string, settings: ScriptSettings): string {
  const holdsPages = (folder: string) => tree.paths.some((path) => isWithin(folder, path) && isMarkdown(path));
  const written = settings.wholeTexts("srcDir").map((folder) => folderFrom(home, folder));
  // A call may resolve its argument from the config's own folder.
  const computed = settings
    .under("srcDir")
    .texts()
    .flatMap((folder) => [folderFrom(home, folder), folderFrom(childOf(home, ".vitepress"), folder)]);
  // A plugin may have a `srcDir` of its own, which holds no page.
  return written.find((folder) => !tree.folders.has(folder) || holdsPages(folder)) ?? computed.find(holdsPages) ?? home;
}

/** A site has a first page. Where its root has none, a config that we do not see may name the folder that does. */
function innerRootOf(tree: Tree, root: string): string | undefined {
  const hasIndex = (folder: string) => tree.files.has(childOf(folder, "index.md"));
  return hasIndex(root) ? undefined : ["src", "docs"].map((name) => childOf(root, name)).find(hasIndex);
}

export const open: OpenSite = async ({ tree, files, home, config }): Promise<Site> => {
  const ownFolder = childOf(home, ".vitepress");
  const scripts = tree.paths.filter((path) => isWithin(ownFolder, path) && isScript(path) && !path.includes("/theme/"));
  const settings = await readScripts(tree, scripts);
  const root = config === undefined ? home : rootOf(tree, home, settings);
  const publicFolder = folderFrom(root, settings.texts("publicDir").at(-1) ?? "public");
  const pages = [...tree.files.keys()].filter((path) => isWithin(root, path) && path.endsWith(".md"));
  const rewrite = rewritesIn(settings);
  const published = (page: string) => rewrite?.(below(root, page)) ?? below(root, page);
  const routes = new Routes(files, [publicFolder, childOf(home, "public")]);
  for (const page of pages) {
    const [address, source] = [withoutExtension(published(page)), files.first([page])];
    if (PARAMETER.test(page)) routes.addDynamic(address, "a dynamic route may serve it");
    else if ("found" in source) routes.add(address, source.found);
    else routes.addUnknown(address, "its page is a symlink that is not followed");
    if (!rewrite) routes.addUnplaced(nameOf(routeKey(address.replace(/README$/, ""))), COMPUTED_REWRITES);
  }
  if (!rewrite) routes.leaveOpen("", COMPUTED_REWRITES);
  routes.doubtComputed(settings, ["srcDir", "publicDir"]);
  for (const address of settings.wholeTexts("ignoreDeadLinks"))
    routes.addUnknown(address, "the site's config excuses it");
  const inner = settings.has("srcDir") ? undefined : innerRootOf(tree, root);
  if (inner !== undefined)
    for (const page of pages.filter((path) => isWithin(inner, path)))
      routes.addUnknown(withoutExtension(below(inner, page)), `the site's pages may start at ${inner}`);
  const theme = await readScripts(
    tree,
    tree.paths.filter((path) => isWithin(`${ownFolder}/theme`, path) && isScript(path)),
  );
  const scripted = new Set(theme.texts().filter(isRooted).map(routeKey));
  const writtenHeadings = settings.literals.flatMap(({ path = "a script", value = "" }) =>
    (value.replaceAll("\\n", "\n").match(/(?<=^#{1,6} ).+/gm) ?? []).map((text) => ({
      path,
      slug: vitepressSlug(text),
    })),
  );
  const bases = settings
    .at("base")
    .flatMap(({ keys, value }) => (keys.includes("sidebar") || !value ? [] : trimSlashes(value)));
  const isExcluded = globMatcher(settings.wholeTexts("srcExclude"));

  /** A page that is published under another path is not there under its own. */
  function unlessRewritten(target: Target): Target {
    if (!("found" in target) || !isWithin(root, target.found)) return target;
    const path = published(target.found);
    if (path === below(root, target.found)) return target;
    return { unpublished: target.found, why: `the site's rewrites publish it as ${path}`, help: "link to that path" };
  }

  function servedAt(address: string): Target {
    const sources = isAddress(address) ? sourcesAt(root, address) : [childOf(root, address)];
    const served = routes.at([address.replace(/\.md$/, ""), address], sources);
    const source = files.first(sources);
    return "found" in served || "missing" in source ? served : unlessRewritten(source);
  }

  function menu(): MenuEntry[] {
    const bases = ["", ...settings.texts("base")];
    const entries = settings.at("link").filter(({ value = "" }) => isRooted(value) || bases.length > 1);
    const objectOf = ({ path, object }: Literal) => `${path}:${object}`;
    const leaving = new Set(settings.at("target").map(objectOf));
    return menuEntries(entries, (url, entry) => {
      const { keys } = entry;
      const targets = bases.map((base) => servedAt(addressOf("", `${base}/${splitUrl(url).path}`) ?? ""));
      const target = targets.find((found) => !("missing" in found)) ?? targets[0] ?? { missing: [] };
      const isPlain = /\bthemeConfig (?:nav|sidebar)(?: items| \S*\/\S*)* link$/.test(keys.join(" "));
      if ("missing" in target && hasComputedLinks(settings) && !isPlain) return { unknown: "code may change it" };
      if (leaving.has(objectOf(entry)))
        return doubted(target, { absent: "its `target` suggests another program on the same host" });
      const isMenu = keys.includes("sidebar") || keys.includes("nav") || keys.includes("items");
      return isMenu ? target : doubted(target, { tool: "it may be no entry of a menu" });
    });
  }

  return {
    name: "VitePress",
    url: settings.wholeTexts("sitemap", "hostname")[0] ?? textAt(await readSettings(tree, "package.json"), "homepage"),
    tool: true,
    roots: [root],
    renders: (page) => !isExcluded(below(root, page)) && !isWithin(ownFolder, page),
    dialect: "gfm",
    anchors: {
      slug: vitepressSlug,
      headingTexts: [vitepressText, headingText()],
      explicitIds: true,
      generators: ["component", "template"],
      builtIn: /^(?:app|VPContent|(?:fn|footnote)-?(?:ref)?\d+)$/,
      // VitePress passes the fragment of a Markdown link through its slug function too.
      respell: vitepressSlug,
      approximate: settings.has("slugify"),
      doubtOf(page, _, fragment) {
        if (settings.has("slugify")) return "the site makes its own slugs";
        const writer = writtenHeadings.find(({ slug }) => slug === vitepressSlug(fragment));
        if (writer) return `${writer.path} may add that heading`;
        const isScripted = scripted.has(routeKey(withoutExtension(published(page))));
        return isScripted ? "a script of the theme names that page, and may redirect the fragment" : undefined;
      },
    },
    resolve(page, path, kind) {
      if (/^[@~]/.test(path)) return { unknown: "it starts with an alias" };
      const written = isRooted(path) ? undefined : resolvePath(folderOf(page), path);
      const source = files.first([written]);
      // Vite bundles an image from anywhere.
      if (kind !== "link" && !isMarkdown(path) && "found" in source) return source;
      const address = addressOf(folderOf(published(page)), path);
      if (address === undefined)
        return "found" in source
          ? { unpublished: source.found, why: `VitePress publishes only ${root}/` }
          : isAddress(path)
            ? { unknown: "it leaves the site" }
            : source;
      const target = servedAt(address);
      if (!("missing" in target)) return target;
      // A link in HTML does not get the site's base put before it.
      const base = kind === "html" ? bases.find((base) => isWithin(base, address)) : undefined;
      if (base) return servedAt(below(base, address));
      return "found" in source ? unlessRewritten(source) : target;
    },
    menu: () => Promise.resolve(menu()),
    async navigation() {
      const holdsMenus = (path: string) =>
        isWithin(home, path) &&
        (isWithin(ownFolder, path)
          ? /\.(?:json|vue)$/.test(path) || isScript(path)
          : /(?:\.data|\/config|sidebar[^/]*)\.(?:m?[jt]s|json)$/i.test(path));
      return navigationOf(await readScripts(tree, tree.paths.filter(holdsMenus)), root, published);
    },
  };
};
