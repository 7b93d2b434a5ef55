import { memoize } from "../../lib/model/collections.js";
import type { Proof } from "../../lib/model/proof.js";
import type { Tree } from "../../lib/model/tree.js";
import { counted } from "../../lib/model/words.js";
import type { Docs } from "../../lib/project/sites/docs.js";
import type { Site } from "../../lib/project/sites/site.js";
import { anchorReader } from "../../lib/readers/docs/markdown/readers.js";
import type { Anchor } from "../../lib/readers/docs/facts.js";
import { layoutIdReader, lineCountReader } from "../../lib/readers/docs/targets.js";
import { PageAnchors } from "./anchors.js";
import type { LinkStatus } from "./status.js";

const LINE_RANGE = /^L(\d+)(?:C\d+)?(?:-L?(\d+)(?:C\d+)?)?$/;

/** A link with a fragment, whose file was found. */
export interface Pointer {
  /** The site on which the link is followed. */
  site: Site;
  proof: Proof;
  file: string;
  fragment: string;
  /** The link is the fragment alone. */
  isOwn?: boolean;
  isAroundImage?: boolean;
}

/** A page and all that it takes in. */
function partsOf(docs: Docs, page: string): string[] {
  const parts = new Set([page]);
  for (const part of parts) for (const included of docs.includes.get(part) ?? []) parts.add(included);
  return [...parts];
}

/** Reads what the pointers point at, and nothing else. */
export async function fragmentJudge(
  tree: Tree,
  docs: Docs,
  pointers: readonly Pointer[],
): Promise<(pointer: Pointer) => LinkStatus> {
  const shownFor = memoize((file: string) => (tree.folders.has(file) ? docs.readmeOf(file) : file));
  const toLines = pointers.filter(({ fragment }) => LINE_RANGE.test(fragment));
  const lineCounts = await tree.read(lineCountReader, new Set(toLines.map(({ file }) => file)));
  const pages = new Set(pointers.flatMap(({ file }) => shownFor(file) ?? []).filter((file) => docs.isPage(file)));
  const anchors = await docs.read(anchorReader, new Set([...pages].flatMap((page) => partsOf(docs, page))));

  const layoutIds = new Map<Site, Anchor[]>();
  for (const site of new Set([...pages].map((page) => docs.siteOf(page)))) {
    const ids = [...(await tree.read(layoutIdReader, site.anchors.layouts ?? [])).values()].flat();
    layoutIds.set(
      site,
      [...new Set(ids)].map((id) => ({ kind: "element", id })),
    );
  }

  const anchorsIn = memoize((site: Site) =>
    memoize((page: string) => {
      const parts = partsOf(docs, page);
      if (parts.some((part) => !anchors.has(part))) return undefined;
      const all = [...parts.flatMap((part) => anchors.get(part) ?? []), ...(layoutIds.get(site) ?? [])];
      return new PageAnchors(all, site.anchors);
    }),
  );

  function judgeLines(file: string, last: number): LinkStatus {
    const count = lineCounts.get(file)?.[0];
    if (count === undefined) return { unknown: "its file is not read" };
    if (last <= count) return "sound";
    return {
      rule: "missing-line",
      message: `${file} has only ${counted(count, "line")}`,
      help: "point at the present lines",
    };
  }

  return ({ site, proof, file, fragment, isOwn = false, isAroundImage }) => {
    const range = LINE_RANGE.exec(fragment);
    if (range && tree.files.has(file)) return judgeLines(file, Number(range[2] ?? range[1]));
    const shown = shownFor(file);
    if (shown === undefined || !docs.isPage(shown))
      return /\.(?:html?|ipynb|adoc|astro|[jt]sx?)$/.test(shown ?? "")
        ? { unknown: "its anchor is in a markup that is not read" }
        : "sound";
    // A link that is followed on GitHub shows a site's page as GitHub renders it. Its author may have meant either.
    const renderings = [...new Set([site, docs.siteOf(shown)])].map((renderer) => anchorsIn(renderer)(shown));
    const [rendering] = renderings;
    if (!rendering) return { unknown: "its page, or a part of it, is not read" };
    if (renderings.some((other) => other?.has(fragment))) return "sound";
    if (rendering.generates(fragment)) return { unknown: "a plugin generates the anchor" };
    if (/^!?\/\w/.test(fragment)) return { unknown: "it is the route of a program" };
    const guess = rendering.nearest(fragment);
    const isDummy = isAroundImage === true || /^[#!/_-]+$/.test(fragment);
    if (isDummy && guess === undefined) return { unknown: "it may be meant to lead nowhere" };
    return {
      rule: "missing-anchor",
      message: `${shown} has no heading #${fragment}`,
      help: guess === undefined ? "link to one of its headings, or drop the fragment" : `did you mean #${guess}?`,
      proof: {
        ...proof,
        literal: true,
        absent: rendering.doubt ?? site.anchors.doubtOf?.(shown, isOwn, fragment) ?? true,
      },
      lacks: { path: shown, fragment, guess },
    };
  };
}
