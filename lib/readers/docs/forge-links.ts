import { inlineTestsStart } from "../code/tests/inline.js";
import { ranger } from "../../model/position.js";
import type { Reader } from "../../model/reader.js";
import type { Link } from "./facts.js";

const NAME = String.raw`([\w.-]{1,100}/[\w.-]{1,100}?)`;
const REPOSITORY = new RegExp(
  String.raw`^(?:(?:git\+)?\w+://)?(?:[^@/]+@)?(?:www\.)?(github\.com|gitlab\.com|github(?=:)|gitlab(?=:))[:/]${NAME}(?:\.git)?(?:[/#?]|$)`,
  "i",
);
const BRANCH = String.raw`(?:refs/heads/)?([^/?#]+)`;
const IN_TREE = new RegExp(
  String.raw`^https?://(?:(?:www\.)?(git(?:hub|lab)\.com)/${NAME}(?:(?:/-)?/(?:blob|tree|raw|blame|edit)/${BRANCH}|/?(?=[?#]))|raw\.githubusercontent\.com/${NAME}/${BRANCH})([/?#].*)?$`,
  "i",
);
/** The page or the badge of a workflow. */
const WORKFLOW = new RegExp(String.raw`^https://github\.com/${NAME}/actions/workflows/([\w.-]+\.ya?ml)(?:[/?]|$)`);
/** Parentheses count only in pairs, and a sentence's last mark is no part of an address. */
const URL =
  /(?<![\w=/])https?:\/\/(?:[^\s()<>[\]"'`|\\]|\\_|\([^\s()]{0,99}\)|(?<=\/)\[[^\s[\]()]{1,99}\]){1,999}[<[]?|(?<=(?:href|src)=)https?:[^\s>]{1,999}/g;

/** The end of a sentence or of a `{@link …}`, and pip's `#egg=`. */
const BEYOND_ADDRESS = /[，。）：；、].*|[.,;:!?*_~]{1,9}$|(?<!\{[^}]{0,99})\}.*|#\w+=.*/u;

/** As in `github.com/owner/name`, for a remote's URL or a manifest's address. */
export function repositoryNameOf(address: string): string | undefined {
  const [, host, name] = REPOSITORY.exec(/^[\w-]+\/[\w.-]+$/.test(address) ? `github:${address}` : address) ?? [];
  return host && name && `${host.replace(/\.com$/i, "")}.com/${name}`.toLowerCase();
}

/** The parts of a full address into a repository's tree. `path` is the rest of the URL, from its slash. */
export function forgeAddressOf(url: string): { name: string; branch: string; path: string } | undefined {
  const [, owner, workflow] = WORKFLOW.exec(url) ?? [];
  if (owner && workflow)
    return { name: `github.com/${owner}`.toLowerCase(), branch: "HEAD", path: `/.github/workflows/${workflow}` };
  const [whole, host = "github.com", name, branch, rawName, rawBranch, path = ""] = IN_TREE.exec(url) ?? [];
  if (whole === undefined) return undefined;
  return { name: `${host}/${name ?? rawName ?? ""}`.toLowerCase(), branch: branch ?? rawBranch ?? "HEAD", path };
}

/** The wanted addresses of a text, in prose and in code alike: a command that fetches one fails too. */
function addressesIn(original: string, isWanted: (url: string) => boolean): Link[] {
  // A page may show such tests in a fence, and go on after them.
  const end = /^```/m.test(original) ? Infinity : inlineTestsStart(original);
  const text = original.slice(0, end).replace(/<!--[^]{0,9999}?-->/g, (comment) => comment.replace(/[^\n]/g, " "));
  const rangeAt = ranger(text);
  return [...text.matchAll(URL)].flatMap(({ 0: found, index }): Link | [] => {
    const after = text.slice(index + found.length, index + found.length + 5);
    // What runs into a bracket at a slash goes on with a placeholder, and code may add the rest.
    if ((/[/_-][<[]$/.test(found) && !after.startsWith("/")) || /^["'`] ?[+%] ?[\w$(]/.test(after)) return [];
    const source = found.replace(/[<[]$/, "").replace(BEYOND_ADDRESS, "");
    const url = source.replaceAll("\\", "");
    if (!isWanted(url)) return [];
    return { url, kind: "link", ...rangeAt(index, index + source.length), ...(source !== url && { source }) };
  });
}

/** The full addresses into one repository's tree. */
export const forgeLinkReader = (repository: string): Reader<Link> => ({
  id: "forge-links",
  options: repository,
  linear: true,
  wants: (text) =>
    /git(?:hub|lab)/.test(text) && text.toLowerCase().includes(repository.slice(repository.indexOf("/"))),
  load: () => Promise.resolve((text) => addressesIn(text, (url) => forgeAddressOf(url)?.name === repository)),
});

/** The full addresses below a site's own, which ends in a slash. */
export const siteLinkReader = (address: string): Reader<Link> => ({
  id: "site-links",
  options: address,
  linear: true,
  wants: (text) => text.includes(address),
  load: () => Promise.resolve((text) => addressesIn(text, (url) => url.startsWith(address))),
});

const WEB_PAGE =
  /^https?:\/\/(?!(?:www\.|raw\.|gist\.)?git(?:hub|lab|hubusercontent)\.com)([^/]+)\/(?:[^?#]*\/)?([\w-]+)(?:\.html|\.md|\/)?(?:[?#]|$)/;

/** The host and the last name of each address that may be a page of a site. */
export const webPageReader: Reader<{ host: string; name: string }> = {
  id: "web-pages",
  linear: true,
  wants: (text) => text.includes("://"),
  load: () =>
    Promise.resolve((text) =>
      addressesIn(text, (url) => WEB_PAGE.test(url)).map(({ url }) => {
        const [, host = "", name = ""] = WEB_PAGE.exec(url) ?? [];
        return { host, name: name.toLowerCase() };
      }),
    ),
};
