import { memoize } from "../../model/collections.js";
import { isMarkdown, isRst } from "../../model/file-kinds.js";
import { ancestorsOf, childOf, nameOf } from "../../model/paths.js";
import type { Tree } from "../../model/tree.js";
import { isSample, isSampleFolder } from "../../readers/docs/samples.js";
import { homeOf, sitesBuiltElsewhere } from "./elsewhere.js";
import type { Files } from "./files.js";
import { docsifySite } from "./renderers/docsify.js";
import { githubSite } from "./renderers/github.js";
import { otherSite } from "./renderers/other.js";
import type { OpenSite, Renderer, Site } from "./site.js";
import { folderFrom } from "./urls.js";

const OTHER_MARKERS = [
  String.raw`\.vuepress/config\.\w+`,
  String.raw`docfx\.json|mint\.json|docs\.json|book\.json|\.gitbook\.ya?ml|_quarto\.yml|myst\.yml|retype\.yml`,
  String.raw`_sidebar\.md|_Sidebar\.md|_pkgdown\.yml|siteConfig\.js|antora\.yml|make\.jl`,
  String.raw`(?:gatsby-config|next\.config|nuxt\.config|rspress\.config|svelte\.config|vocs\.config)\.[cm]?[jt]sx?`,
].join("|");

/** The files that mark a site, from its home folder. Where two sites claim a folder, the earlier has it. */
const MARKERS: [Renderer, string][] = [
  ["mkdocs", String.raw`(?:mk|proper)docs\.ya?ml|zensical\.toml`],
  ["vitepress", String.raw`\.vitepress/(?:config(?:/index)?|theme/index)\.[cm]?[jt]s`],
  ["docusaurus", String.raw`docusaurus\.config\.[cm]?[jt]s`],
  ["mdbook", String.raw`book\.toml`],
  ["astro", String.raw`astro\.config\.[cm]?[jt]s`],
  ["eleventy", String.raw`\.eleventy\.c?js|eleventy\.config\.[cm]?[jt]s`],
  ["sphinx", String.raw`conf\.py(?:\.in)?`],
  ["hugo", String.raw`(?:config/_default/)?(?:hugo|config)\.(?:toml|ya?ml|json)`],
  ["jekyll", String.raw`_config\.(?:ya?ml|toml)`],
  ["other", OTHER_MARKERS],
];
const MARKER = new RegExp(`(?:^|/)(?:${MARKERS.map(([, pattern]) => `(${pattern})`).join("|")})$`);

const OPENERS: Record<Renderer, () => Promise<{ open: OpenSite }>> = {
  github: () => import("./renderers/github.js"),
  mkdocs: () => import("./renderers/mkdocs.js"),
  vitepress: () => import("./renderers/vitepress.js"),
  docusaurus: () => import("./renderers/docusaurus.js"),
  mdbook: () => import("./renderers/mdbook.js"),
  jekyll: () => import("./renderers/jekyll.js"),
  eleventy: () => import("./renderers/eleventy.js"),
  hugo: () => import("./renderers/hugo.js"),
  astro: () => import("./renderers/astro.js"),
  sphinx: () => import("./renderers/sphinx.js"),
  other: () => import("./renderers/other.js"),
};

interface Detected {
  renderer: Renderer;
  site: Site;
}

async function detectSites(tree: Tree, files: Files): Promise<Detected[]> {
  const marked = tree.paths.flatMap((config) => {
    const match = MARKER.exec(config);
    const rank = match?.indexOf(match[0].replace(/^\//, ""), 1) ?? 0;
    const renderer = MARKERS[rank - 1]?.[0];
    return match && renderer ? [{ rank, renderer, config, home: config.slice(0, match.index) }] : [];
  });
  const detected: Detected[] = [];
  const opened = new Set<string>();
  for (const { renderer, config, home } of marked.sort((a, b) => a.rank - b.rank)) {
    const key = `${renderer} ${home}`;
    if (opened.has(key) || isSampleFolder(home)) continue;
    if (renderer === "hugo" && !config.includes("_default/") && nameOf(config).startsWith("config.")) {
      const isSuperseded = marked.some((other) => other.home === home && nameOf(other.config).startsWith("hugo."));
      if (isSuperseded || !tree.folders.has(folderFrom(home, "content"))) continue;
    }
    const site = await (await OPENERS[renderer]()).open({ tree, files, home, config });
    if (!site) continue;
    opened.add(key);
    detected.push({ renderer, site });
  }
  const pageFolders = new Set(tree.paths.filter(isMarkdown).flatMap(ancestorsOf));
  for (const home of pageFolders) {
    const config = childOf(home, "index.html");
    if (!tree.files.has(config) || isSampleFolder(home)) continue;
    const site = await docsifySite({ tree, files, home, config });
    if (site) detected.push({ renderer: "other", site });
  }
  return detected;
}

/** Of the renderers that we know, only Sphinx builds pages that are not Markdown. */
const renders = (site: Site, page: string) =>
  (isMarkdown(page) || site.sources !== undefined || site.tool !== true) && (site.renders?.(page) ?? true);

export interface Sites {
  github: Site;
  /** Those that a config marks or hygiene.yaml states. */
  known: Site[];
  siteOf: (page: string) => Site;
}

/** `stated` gives the renderer of some folders, whatever the tree says. */
export async function findSites(tree: Tree, files: Files, stated: Record<string, Renderer>): Promise<Sites> {
  const github = githubSite(files);
  const detected = await detectSites(tree, files);
  const byRoot = new Map<string, Site[]>();
  for (const { site } of detected) for (const root of site.roots) byRoot.set(root, [...(byRoot.get(root) ?? []), site]);

  const statedSites = new Map<string, Site>();
  for (const [folder, renderer] of Object.entries(stated)) {
    const home = folderFrom("", folder);
    const known = detected.find((found) => found.renderer === renderer && found.site.roots.includes(home))?.site;
    const open = async () => (await OPENERS[renderer]()).open({ tree, files, home, config: undefined });
    statedSites.set(home, renderer === "github" ? github : (known ?? (await open()) ?? github));
  }

  const unknownSite = otherSite(files, []);
  const markedSiteOf = memoize((page: string) => {
    const folders = ancestorsOf(page);
    const statedSite = folders.map((folder) => statedSites.get(folder)).find(Boolean);
    const site =
      statedSite ?? folders.flatMap((folder) => byRoot.get(folder) ?? []).find((near) => renders(near, page));
    // GitHub shows the Markdown of an MDX file, but nobody writes one for that.
    return site ?? (page.endsWith(".mdx") ? unknownSite : github);
  });
  const isStated = (page: string) => ancestorsOf(page).some((folder) => statedSites.has(folder));
  const plainPages = tree.paths.filter(
    (path) => (isMarkdown(path) || isRst(path)) && markedSiteOf(path) === github && !isSample(path) && !isStated(path),
  );
  const elsewhere = await sitesBuiltElsewhere(tree, files, plainPages);
  const siteOf = memoize((page: string) => {
    const site = markedSiteOf(page);
    if (site !== github || isStated(page)) return site;
    return elsewhere.get(homeOf(page)) ?? github;
  });
  return { github, known: [...new Set([...detected.map(({ site }) => site), ...statedSites.values()])], siteOf };
}
