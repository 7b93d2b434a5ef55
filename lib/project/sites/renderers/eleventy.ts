import { isMarkdown } from "../../../model/file-kinds.js";
import { ancestorsOf, childOf, folderOf, isWithin, nameOf, resolvePath } from "../../../model/paths.js";
import { frontMatterReader, textAt } from "../../../readers/docs/sites/settings.js";
import { readScripts } from "../config.js";
import { outsideSite } from "../doubts.js";
import { listsPages, templateMenus } from "../menus.js";
import { LEAVES_SITE, NO_CONFIG, Routes, withAndWithout } from "../routes.js";
import type { OpenSite, Site } from "../site.js";
import { githubSlug } from "../slugs.js";
import {
  addressOf,
  below,
  folderFrom,
  isAddress,
  isRooted,
  routeKey,
  sourcesAt,
  trimSlashes,
  withoutExtension,
} from "../urls.js";

const TEMPLATE = /\.(?:md|html|njk|liquid|hbs|mustache|ejs|haml|pug|webc)$/;

/** A page's address. Undefined where its permalink is computed from more than the file's name. */
function addressFor(path: string, permalink: string | undefined): string | undefined {
  const stem = withoutExtension(path);
  const isIndex = nameOf(stem) === "index" || nameOf(stem) === nameOf(folderOf(stem));
  if (permalink === undefined) return `${isIndex ? folderOf(stem) : stem}/`;
  const address = permalink
    .replace(/\{\{ ?page\.filePathStem ?\}\}/g, () => stem)
    .replace(/\{\{ ?page\.fileSlug ?\}\}/g, () => nameOf(nameOf(stem) === "index" ? folderOf(stem) : stem));
  return /[{*]/.test(address) ? undefined : address;
}

export const open: OpenSite = async ({ tree, files, home, config }): Promise<Site> => {
  const settings = await readScripts(tree, [config]);
  const [input = "."] = [...settings.texts("dir", "input"), ...settings.texts("setInputDirectory")];
  const root = folderFrom(home, input);
  const within = tree.paths.filter((path) => isWithin(root, path));
  const isSupport = (path: string) => /(?:^|\/)_/.test(below(root, path));
  const layouts = within.filter((path) => isSupport(path) && TEMPLATE.test(path));
  const base = trimSlashes(settings.texts("pathPrefix")[0] ?? "");

  /** The permalink in the nearest folder's data file. */
  const folderPermalinks = new Map<string, string>();
  for (const path of within) {
    const folder = folderOf(path);
    if (
      withoutExtension(nameOf(path)).replace(/\.11tydata$/, "") !== nameOf(folder) ||
      !/\.(?:json|[cm]?js)$/.test(path)
    )
      continue;
    const data = await readScripts(tree, [path]);
    if (data.has("permalink")) folderPermalinks.set(folder, data.texts("permalink")[0] ?? "*");
  }

  const copied = settings
    .under("addPassthroughCopy")
    .literals.flatMap(({ keys, value }) => (value === "/" || value === "." ? (keys.at(-1) ?? []) : []));
  const routes = new Routes(files, [root, home, ...copied.map((folder) => folderFrom(home, folder))]);
  const addresses = new Map<string, string>();
  const frontMatter = await tree.read(
    frontMatterReader,
    within.filter((path) => TEMPLATE.test(path) && !isSupport(path)),
  );
  for (const [page, [matter]] of frontMatter) {
    const permalink =
      textAt(matter, "permalink") ??
      ancestorsOf(page)
        .map((folder) => folderPermalinks.get(folder))
        .find(Boolean);
    const address = addressFor(below(root, page), permalink);
    if (address !== undefined) {
      routes.add(address, page);
      addresses.set(page, address);
    }
    if (address === undefined)
      routes.addUnplaced(nameOf(routeKey(withoutExtension(page))), `${page} has a computed address`);
    if (address === undefined || matter?.pagination !== undefined)
      routes.leaveOpen(
        folderOf((address ?? permalink ?? "").split(/[{*]/, 1)[0] ?? ""),
        `${page} has a computed address`,
      );
  }
  routes.doubtComputed(settings, ["dir", "dir.input"]);
  if (config === undefined) routes.leaveMatchesOpen(...NO_CONFIG);
  const hasInputLinks = config !== undefined && /InputPathToUrl/.test((await tree.text(config)) ?? "");
  const isScripted = settings.has("addTemplate") || settings.mention(/^(?:permalink|eleventyComputed)/) !== undefined;
  if (isScripted || within.some((path) => /\.11ty\.[cm]?js$|eleventyComputed/.test(path)))
    routes.leaveOpen("", "a script may generate it");

  return {
    name: "Eleventy",
    tool: true,
    roots: [root],
    renders: (page) => page !== childOf(home, "README.md"),
    dialect: "templated",
    // Eleventy gives headings no id. Each plugin that does makes it from the heading's text.
    anchors: {
      slug: githubSlug,
      explicitIds: true,
      generators: ["template"],
      builtIn: /^fn(?:ref)?\d/,
      approximate: true,
      layouts,
    },
    resolve(page, path) {
      const source = files.first([resolvePath(isRooted(path) ? root : folderOf(page), path)]);
      // The plugin that turns input paths into URLs also looks from the input folder.
      const input = files.first([hasInputLinks && isMarkdown(path) ? resolvePath(root, path) : undefined]);
      if ("missing" in source && "found" in input) return input;
      if (!("missing" in source) || isMarkdown(path)) return source;
      const own = addresses.get(page);
      if (own === undefined && !isRooted(path)) return { unknown: "its page's address is not known" };
      const address = addressOf(trimSlashes(own?.endsWith("/") ? own : folderOf(own ?? "")), path);
      if (address === undefined) return LEAVES_SITE;
      const served = routes.at(withAndWithout(base, address), isAddress(path) ? sourcesAt(root, address) : []);
      if (!("missing" in served)) return served;
      if (isAddress(path)) return isRooted(path) && settings.has("pathPrefix") ? outsideSite(base, served) : served;
      return isRooted(path) ? { unknown: "the build may copy it there" } : source;
    },
    async navigation() {
      const support = within.filter((path) => isSupport(path) || (TEMPLATE.test(path) && !isMarkdown(path)));
      const listsAll = await listsPages(
        tree,
        within.filter((path) => TEMPLATE.test(path)),
        /\bcollections[.[]/,
      );
      const isNamed = await templateMenus(tree, support);
      return {
        reaches(page) {
          const address = addresses.get(page);
          return listsAll || address === undefined || /^\/?(?:index\.html|404\b.*)?$/.test(address) || isNamed(address);
        },
      };
    },
  };
};
