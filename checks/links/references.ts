import type { Context } from "../../lib/model/check.js";
import { groupBy } from "../../lib/model/collections.js";
import { isChangelog, isDocument, isTestSide } from "../../lib/model/file-kinds.js";
import type { Proof } from "../../lib/model/proof.js";
import type { Tree } from "../../lib/model/tree.js";
import type { Docs, Followed } from "../../lib/project/sites/docs.js";
import { ownRepository } from "../../lib/project/sites/repository.js";
import type { Site } from "../../lib/project/sites/site.js";
import { isRooted, splitUrl } from "../../lib/project/sites/urls.js";
import {
  forgeAddressOf,
  forgeLinkReader,
  repositoryNameOf,
  siteLinkReader,
} from "../../lib/readers/docs/forge-links.js";
import { linkReader } from "../../lib/readers/docs/markdown/readers.js";
import { isSphinxOnly, type Link } from "../../lib/readers/docs/facts.js";
import { isComputed, isLiteral } from "../../lib/readers/docs/placeholders.js";
import { isSample } from "../../lib/readers/docs/samples.js";

/** Something that is meant to lead into the tree: a page's link, a menu's entry, or a full address. */
export interface Reference {
  origin: "page" | "menu" | "address";
  /** The file that holds it. */
  path: string;
  link: Link;
  /** The pages that show it: its own file, any that include that file, and symlinks to it on a site. */
  pages: string[];
  /** The site on which it is followed. */
  siteOf(page: string): Site;
  follow(page: string, url: string): Followed;
}

const WHOLE: Proof = { tool: true, base: true, literal: true, absent: true };

const PARTS_FOLDER =
  /(?:^|\/)(?:_?(?:partials?|includes?|snippets?|fragments?|reusables?)\/|_?(?:shared|common)\/[^/]+$)/;

/** Outside a site: the parts of a manual, and those of a changelog. */
const LOOSE_PARTS_FOLDER =
  /(?:^|\/)(?:docs?\/_?(?:partials|includes)|\.changeset|changelog\.d|newsfragments)\/(?!README)/;

export async function pageLinks(docs: Docs): Promise<Reference[]> {
  const inclusions = [...docs.includes].flatMap(([host, parts]) => parts.map((part) => ({ host, part })));
  const hostsOf = groupBy(inclusions, ({ part }) => part);
  const siteOf = (page: string) => docs.siteOf(page);
  return [...(await docs.read(linkReader, docs.pages))].flatMap(([path, links]) => {
    const aliases = links.length > 0 ? docs.files.aliasesOf(path).filter((alias) => !docs.isOnGitHub(alias)) : [];
    const hosts = [...(hostsOf.get(path) ?? []).map(({ host }) => host), ...aliases];
    const isOutsideSite = docs.isOnGitHub(path);
    const mayBePart = hosts.length === 0 && (isOutsideSite ? LOOSE_PARTS_FOLDER : PARTS_FOLDER).test(path);
    return links.map((link): Reference => {
      // Sphinx's own markup means nothing on GitHub.
      const isShownAlone = docs.siteOf(path).sources?.isBuilt(path) ?? !isSphinxOnly(link);
      const pages = isShownAlone || hosts.length === 0 ? [path, ...hosts] : hosts;
      function follow(page: string, url: string): Followed {
        const followed = docs.follow(page, { url, kind: link.kind });
        if (!mayBePart || (isRooted(url) && !isOutsideSite)) return followed;
        return {
          ...followed,
          proof: { ...followed.proof, base: "its folder's name suggests that other pages take it in" },
        };
      }
      return { origin: "page", path, link, pages, siteOf, follow };
    });
  });
}

export async function menuEntries(docs: Docs): Promise<Reference[]> {
  const references: Reference[][] = [];
  for (const site of new Set(docs.pages.map((page) => docs.siteOf(page)))) {
    const entries = (await site.menu?.()) ?? [];
    references.push(
      entries.map((entry) => ({
        origin: "menu",
        path: entry.path,
        link: { ...entry, kind: "link" },
        pages: [entry.path],
        siteOf: () => site,
        follow(_, url) {
          const target = entry.resolve(url);
          return { ...splitUrl(url), target, proof: { ...WHOLE, ...("missing" in target && target.doubts) } };
        },
      })),
    );
  }
  return references.flat();
}

/** Config, and code with its comments and messages. */
const MAY_NAME_ADDRESS = /(?:\.(?:ya?ml|toml|cfg|sh|[cm]?[jt]sx?|vue|astro|py|go|rs|rb)|(?:^|\/)package\.json)$/;

/** The addresses in a changelog tell of the tree as it was. */
function livingFiles(tree: Tree, docs: Docs): string[] {
  const known = new Set(docs.pages);
  const isLiving = (path: string) =>
    (isDocument(path) || (MAY_NAME_ADDRESS.test(path) && !isTestSide(path))) && !isSample(path);
  return tree.paths.filter((path) => (known.has(path) || isLiving(path)) && !isChangelog(path));
}

/** Full addresses into this repository's default branch. */
export async function ownAddresses(tree: Tree, docs: Docs, context: Context): Promise<Reference[]> {
  const own = await ownRepository(tree, await context.remotes());
  if (!own) return [];
  const pages = livingFiles(tree, docs);
  function follow(_: string, url: string): Followed {
    const { path, fragment } = splitUrl(forgeAddressOf(url)?.path ?? "");
    const isSampleAddress = isComputed(url) || /[$]|%[sdv]\b|\/:\w/.test(path) || isLiteral(path.slice(1)) !== true;
    const target = isSampleAddress ? { unknown: "it is a pattern" } : docs.files.at(path.replace(/^\/|\/$/g, ""));
    return { path, fragment, target, proof: WHOLE };
  }
  return [...(await tree.read(forgeLinkReader(own.name), pages))].flatMap(([path, links]) =>
    links
      .filter(({ url }) => own.branches.includes(forgeAddressOf(url)?.branch ?? ""))
      .map((link): Reference => ({ origin: "address", path, link, pages: [path], siteOf: () => docs.github, follow })),
  );
}

/** Full addresses of the pages of this repository's sites. */
export async function siteAddresses(tree: Tree, docs: Docs): Promise<Reference[]> {
  const references: Reference[][] = [];
  for (const [site, [page = ""]] of groupBy(docs.pages, (path) => docs.siteOf(path))) {
    if (!site.url?.startsWith("http") || repositoryNameOf(site.url)) continue;
    const follow = (_: string, url: string): Followed => {
      const { path, fragment } = splitUrl(url.replace(/^\w+:\/\/[^/]*/, ""));
      return { path, fragment, target: site.resolve(page, path, "html"), proof: WHOLE };
    };
    const found = await tree.read(siteLinkReader(site.url.replace(/\/?$/, "/")), livingFiles(tree, docs));
    for (const [path, links] of found)
      references.push(
        links.map((link) => ({ origin: "address", path, link, pages: [path], siteOf: () => site, follow })),
      );
  }
  return references.flat();
}
