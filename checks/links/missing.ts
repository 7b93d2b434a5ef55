import { posix } from "node:path";
import type { Context } from "../../lib/model/check.js";
import { pathGuesser } from "../../lib/model/nearest.js";
import { folderOf, resolvePath } from "../../lib/model/paths.js";
import type { Proof } from "../../lib/model/proof.js";
import type { Tree } from "../../lib/model/tree.js";
import { shellWord } from "../../lib/model/words.js";
import { gitignoreOf } from "../../lib/project/gitignore.js";
import type { Docs, Followed } from "../../lib/project/sites/docs.js";
import { hostRedirects } from "../../lib/project/sites/redirects.js";
import { splitUrl, withoutExtension } from "../../lib/project/sites/urls.js";
import { builtDoubts } from "./built.js";
import type { Reference } from "./references.js";
import type { LinkStatus } from "./status.js";

const HOST_NAME = /^(?:www\.[\w-]+\.|[\w.-]+\.(?:com|org|net|io|dev)(?:\/|$))/;
const MAIL_ADDRESS = /^[\w.+-]+@[\w-]+\.[a-z]{2,}$/i;

const relativeTo = (page: string, path: string) => posix.relative(`/${folderOf(page)}`, `/${path}`) || ".";

type MissingJudge = (reference: Reference, page: string, followed: Followed, candidates: string[]) => LinkStatus;

/** Judges a link for which none of the candidate paths is tracked. `onSites` are the paths of those on a site's page. */
export async function missingJudge(
  tree: Tree,
  docs: Docs,
  context: Context,
  onSites: readonly string[],
): Promise<MissingJudge> {
  const hasSite = onSites.length > 0;
  const gitignore = await gitignoreOf(tree);
  const isRedirected = hasSite ? await hostRedirects(tree) : () => false;
  const builtDoubt = hasSite ? await builtDoubts(tree, docs, onSites) : () => undefined;
  const guessPath = pathGuesser([...tree.files.keys(), ...tree.folders]);

  function helpFor(page: string | undefined, path: string, candidates: string[], isPageName: boolean): string {
    const guess = candidates.map(guessPath).find(Boolean);
    if (guess !== undefined && candidates.includes(guess)) return `${guess} is served at another address: link to that`;
    const differsInCase =
      guess !== undefined && candidates.some((candidate) => candidate.toLowerCase() === guess.toLowerCase());
    const untracked = candidates.find((candidate) => !candidate.startsWith("../") && context.isOnDisk(candidate));
    // On a disk that ignores case, the wrong spelling is found too.
    if (untracked !== undefined && !differsInCase)
      return `it is on disk but not tracked: git add ${shellWord(untracked)}`;
    if (HOST_NAME.test(path)) return "if it is a web address, start it with https://";
    if (MAIL_ADDRESS.test(path)) return "if it is a mail address, start it with mailto:";
    const fromRoot = !isPageName && resolvePath("", path.replace(/^(?:\.\.\/)+/, ""));
    const meant =
      !differsInCase && fromRoot && (tree.files.has(fromRoot) || tree.folders.has(fromRoot)) ? fromRoot : guess;
    if (!meant) return "correct the path, or remove the link";
    const relative = page === undefined ? meant : relativeTo(page, meant);
    return `did you mean ${isPageName ? withoutExtension(relative) : relative}?${differsInCase ? " Letter case counts" : ""}`;
  }

  return (reference, page, { path, proof, target }, candidates) => {
    const inside = candidates.filter((candidate) => !candidate.startsWith("../"));
    // A forge serves only what is tracked.
    const ignorable = reference.origin === "address" ? [] : inside;
    if (ignorable.some((candidate) => gitignore.isGenerated(candidate)))
      return { unknown: "its target is git-ignored, so generated" };
    const isOnSite = reference.siteOf(page) !== docs.github;
    if (path.startsWith("/") && isOnSite && isRedirected(path)) return { unknown: "the host redirects it" };
    const [likeliest = path] = candidates;
    const message = likeliest.startsWith("../")
      ? `${path} leads out of the repository`
      : "mayBeLabel" in target
        ? `no page or label is named ${path}`
        : `${likeliest} is not in the repository`;
    const absent =
      ignorable.map((candidate) => gitignore.doubtOf(candidate)).find(Boolean) ??
      (isOnSite ? builtDoubt(path, inside) : undefined) ??
      proof.absent;
    const help = helpFor(
      reference.origin === "page" ? page : undefined,
      path,
      candidates,
      /^(?:doc|entry)$/.test(reference.link.kind),
    );
    return { rule: "missing-file", message, help, proof: { ...proof, absent }, lacks: { path: likeliest } };
  };
}

export function judgeLabel(label: string, guess: string | undefined, proof: Proof): LinkStatus {
  const help = guess === undefined ? "name a label that a page defines, or link by `doc`" : `did you mean ${guess}?`;
  return { rule: "missing-label", message: `no page defines the label ${label}`, help, proof };
}

/** A link to a disk. Where it ends in a tracked path, it was certainly meant as a link into the repository. */
export function judgeDiskLink(tree: Tree, page: string, url: string): LinkStatus {
  const parts = splitUrl(url.replaceAll("\\", "/")).path.split("/").slice(1);
  const meant = parts.map((_, index) => parts.slice(index).join("/")).find((path) => tree.files.has(path));
  const literal = meant !== undefined || "it may be meant for a file that the reader has";
  return {
    rule: "local-file",
    message: "this link leads to a file on one machine's disk",
    help: meant === undefined ? "link to a tracked file or a web address" : `link to ${relativeTo(page, meant)}`,
    proof: { tool: true, base: true, literal, absent: true },
  };
}
