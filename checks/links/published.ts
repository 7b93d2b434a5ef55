import { groupBy } from "../../lib/model/collections.js";
import { nameOf } from "../../lib/model/paths.js";
import type { Tree } from "../../lib/model/tree.js";
import type { Docs } from "../../lib/project/sites/docs.js";
import { isAddress, splitUrl, withoutExtension } from "../../lib/project/sites/urls.js";
import { webPageReader } from "../../lib/readers/docs/forge-links.js";
import { docsFolderOf } from "../../lib/readers/docs/samples.js";
import type { Fault } from "./status.js";

// Where a repository links to several of its own pages on the web, a renderer that we do not know shows them too.

const FEWEST_PAGES = 3;

const stemOf = (path: string) => withoutExtension(nameOf(path.replace(/\/$/, ""))).toLowerCase();
const topOf = (page: string) => docsFolderOf(page) ?? page.slice(0, Math.max(0, page.indexOf("/")));

/** Lowers the faults that another renderer could explain. It reads every page, so ask only once a link has failed. */
export async function publishedDoubts(
  tree: Tree,
  docs: Docs,
): Promise<(page: string, url: string, fault: Fault) => Fault> {
  const addresses = [...(await tree.read(webPageReader, docs.pages)).values()].flat();
  const namesByHost = [...groupBy(addresses, ({ host }) => host)].map(([host, all]) => ({
    host,
    names: new Set(all.map(({ name }) => name)),
  }));
  const published = new Map<string, { host: string; stems: Set<string> }>();
  for (const [folder, pages] of groupBy(docs.pages, topOf)) {
    const stems = new Set(pages.map(stemOf).filter((stem) => stem !== "readme" && stem !== "index"));
    const site = namesByHost.find(({ names }) => [...names].filter((name) => stems.has(name)).length >= FEWEST_PAGES);
    if (folder !== "" && site) published.set(folder, { host: site.host, stems });
  }

  return (page, url, fault) => {
    const { proof, lacks } = fault;
    const site = published.get(topOf(page));
    if (!site || !proof || !lacks) return fault;
    // Other renderers make other slugs, take addresses, and may find a page by its name alone, as ExDoc does.
    const { path } = splitUrl(url);
    const isExplained =
      lacks.fragment === undefined
        ? (isAddress(path) || !path.includes("/")) && site.stems.has(stemOf(path))
        : lacks.guess !== undefined;
    const tool = `${topOf(page)}/ seems to be published on ${site.host}, by rules of its own`;
    return isExplained ? { ...fault, proof: { ...proof, tool } } : fault;
  };
}
