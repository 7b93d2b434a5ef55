import { groupBy, memoize } from "../../model/collections.js";
import { isMarkdown, isRst } from "../../model/file-kinds.js";
import { ancestorsOf, folderOf, isWithin, nameOf, resolvePath } from "../../model/paths.js";
import type { Proof } from "../../model/proof.js";
import type { Reader } from "../../model/reader.js";
import type { Tree } from "../../model/tree.js";
import { includeReader } from "../../readers/docs/includes.js";
import type { Markup } from "../../readers/docs/markdown/dialects.js";
import { isOnDisk, isSphinxOnly, type Link } from "../../readers/docs/facts.js";
import { isComputed, isLiteral } from "../../readers/docs/placeholders.js";
import { isSample } from "../../readers/docs/samples.js";
import { findSites, type Sites } from "./detect.js";
import { doubted } from "./doubts.js";
import { homeOf } from "./elsewhere.js";
import { Files } from "./files.js";
import type { Renderer, Site } from "./site.js";
import type { Target } from "./target.js";
import { originalFinder } from "./translations.js";
import { isRooted, sourcesAt, splitUrl, withoutExtension } from "./urls.js";

/** The key `links` of hygiene.yaml. */
export interface DocsOptions {
  renderers?: Record<string, Renderer>;
}

/** Where a link leads, and what is known should it fail. */
export interface Followed {
  target: Target;
  /** The decoded path and fragment of its URL. */
  path: string;
  fragment: string;
  proof: Proof;
}

/** A folder that the site chooses. */
const ALIAS = /^(?:@site|@|~)\//;
const IMPORT_ALIAS = /^[@~$#][^/]*\//;
const README = /^readme(?:\.\w+)?$/i;

/** A repository's pages, with the renderer of each page. */
export class Docs {
  private readmes: Map<string, string[]> | undefined;
  private originalsOf: ((page: string) => string[]) | undefined;
  private pagesByName: Map<string, string[]> | undefined;
  private pageSet: Set<string> | undefined;

  private constructor(
    private readonly tree: Tree,
    readonly files: Files,
    private readonly sites: Sites,
    /** The files in Markdown or reStructuredText that are documentation. */
    readonly pages: readonly string[],
    /** For each page, those whose text it takes in; "" for one that is not tracked. */
    readonly includes: ReadonlyMap<string, string[]>,
  ) {}

  /** Built once for a tree, however many checks ask. */
  static of(tree: Tree, options: DocsOptions | undefined): Promise<Docs> {
    return tree.shared(docsByRenderers)(JSON.stringify(options?.renderers ?? {}));
  }

  static async build(tree: Tree, renderers: Record<string, Renderer>): Promise<Docs> {
    const files = await Files.of(tree);
    const sites = await findSites(tree, files, renderers);
    const isDocumentation = (page: string) => {
      const { roots } = sites.siteOf(page);
      // A site's chapter on templates or fixtures is documentation.
      return roots.some((root) => root !== "") || !isSample(page);
    };
    const sources = new Set(sites.known.flatMap((site) => site.sources?.pages ?? []));
    const pages = tree.paths.filter(
      (path) => (isMarkdown(path) || isRst(path) || sources.has(path)) && isDocumentation(path),
    );

    const includes = new Map(sites.known.flatMap((site) => [...(site.sources?.parts ?? [])]));
    const sitePages = pages.filter((page) => sites.siteOf(page) !== sites.github && !sites.siteOf(page).sources);
    for (const [page, written] of await tree.read(includeReader, sitePages)) {
      const pathsOf = (path: string) => {
        const relative = path.replace(IMPORT_ALIAS, "");
        const target = files.first(ancestorsOf(page).map((folder) => resolvePath(folder, relative)));
        if ("found" in target) return target.found;
        // The site's config may name another folder to start from.
        const [only = "", ...others] = pages.filter((other) => other.endsWith(`/${relative}`));
        return others.length === 0 ? only : "";
      };
      if (written.length > 0) includes.set(page, written.map(pathsOf));
    }
    return new Docs(tree, files, sites, pages, includes);
  }

  /** Whether a file is in a markup that is read. A fixture is too. */
  isPage(path: string): boolean {
    this.pageSet ??= new Set(this.pages);
    return isMarkdown(path) || isRst(path) || this.pageSet.has(path);
  }

  siteOf(page: string): Site {
    return this.sites.siteOf(page);
  }

  get github(): Site {
    return this.sites.github;
  }

  /** Whether the page belongs to a site whose renderer is known. */
  hasKnownSite(page: string): boolean {
    return !this.isOnGitHub(page) && this.siteOf(page).tool === true;
  }

  isOnGitHub(page: string): boolean {
    return this.siteOf(page) === this.sites.github;
  }

  dialectOf(page: string): Markup {
    if (!isMarkdown(page)) return "rst";
    return page.endsWith(".mdx") ? "mdx" : this.siteOf(page).dialect;
  }

  /** Reads each page in its own dialect. */
  async read<Fact>(readerOf: (dialect: Markup) => Reader<Fact>, pages: Iterable<string>): Promise<Map<string, Fact[]>> {
    const facts = new Map<string, Fact[]>();
    for (const [dialect, paths] of groupBy(pages, (page) => this.dialectOf(page)))
      for (const [page, found] of await this.tree.read(readerOf(dialect), paths)) facts.set(page, found);
    return facts;
  }

  /** Where a link leads when it is shown as part of `page`. */
  follow(page: string, link: Pick<Link, "url" | "kind">): Followed {
    const site = this.siteOf(page);
    const url = site.expand?.(link.url) ?? link.url;
    const isName = isSphinxOnly(link);
    const named = isComputed(url) ? undefined : site.lookUp?.(page, link);
    const { path, fragment } = isName || named ? { path: url, fragment: "" } : splitUrl(url);
    const resolve = (): Target => {
      if (isOnDisk(url)) return { unknown: "it leads to a disk" };
      if (isComputed(url)) return { unknown: "a template fills it in" };
      if (named) return named;
      if (isName) return { unknown: "no Sphinx project that we know shows its page" };
      if (path === "") return this.files.at(page);
      const kind = url === link.url ? link.kind : "expanded";
      if (site.tool !== true && ALIAS.test(path)) return this.fromAlias(page, path);
      const target = site.resolve(page, path, kind);
      return site.tool === true
        ? target
        : this.overOriginal(page, target, (from) => this.siteOf(from).resolve(from, path, kind));
    };
    const target = resolve();
    const doubts = "doubts" in target ? target.doubts : undefined;
    // Every renderer takes a relative link to a Markdown file as that file's path.
    const isAgreed =
      "missing" in target &&
      isMarkdown(path) &&
      !isRooted(path) &&
      url === link.url &&
      (site.tool === true || !target.missing.some((file) => this.mayBeServed(page, file)));
    const proof: Proof = {
      tool: isAgreed || site.tool,
      base: true,
      literal: isName || isLiteral(path),
      absent: true,
      ...doubts,
    };
    return { target, path, fragment, proof };
  }

  /** Some renderers keep only a link's address, and a build may put a page's folder beside another. */
  private mayBeServed(page: string, file: string): boolean {
    const twins = sourcesAt("", withoutExtension(file), ["index"], ["md", "mdx"]);
    const isBeside = file.includes("/") && !isWithin(homeOf(page), file);
    const namesakes = (this.pagesByName ??= groupBy(this.pages, nameOf));
    return twins.some((twin) =>
      namesakes.get(nameOf(twin))?.some((other) => other === twin || (isBeside && other.endsWith(`/${twin}`))),
    );
  }

  private fromAlias(page: string, path: string): Target {
    const target = this.files.first(ancestorsOf(page).map((folder) => resolvePath(folder, path.replace(ALIAS, ""))));
    return doubted(target, { base: "it starts with an alias" });
  }

  /** A build that we do not know may lay a translation or a version over its original, which then supplies what it lacks. */
  private overOriginal(page: string, target: Target, resolveFrom: (original: string) => Target): Target {
    if (!("missing" in target)) return target;
    this.originalsOf ??= originalFinder(this.pages);
    const there = this.originalsOf(page).map(resolveFrom);
    const lacking = there.filter((other) => "missing" in other);
    if (lacking.length < there.length) return { unknown: "a build may take it from another language or version" };
    return lacking.reduce(
      (all, { missing, doubts }) => ({
        ...all,
        missing: [...all.missing, ...missing],
        doubts: { ...doubts, ...all.doubts },
      }),
      target,
    );
  }

  /** The README that GitHub shows for a folder. */
  readmeOf(folder: string): string | undefined {
    this.readmes ??= groupBy(
      [...this.tree.files.keys()].filter((path) => README.test(nameOf(path))),
      folderOf,
    );
    const near = folder === "" ? [".github", "", "docs"] : [folder];
    const readmes = near.flatMap((place) => this.readmes?.get(place) ?? []);
    const target = this.files.first([...readmes.filter(isMarkdown), ...readmes]);
    return "found" in target ? target.found : undefined;
  }
}

const docsByRenderers = (tree: Tree) =>
  memoize((stated: string) => Docs.build(tree, JSON.parse(stated) as Record<string, Renderer>));
