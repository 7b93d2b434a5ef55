import { groupBy } from "../../lib/model/collections.js";
import { failingFolders, type CommonCause } from "../../lib/model/common-cause.js";
import { folderOf, nameOf } from "../../lib/model/paths.js";
import { doubtOf } from "../../lib/model/proof.js";
import { absentFolderOf, type Tree } from "../../lib/model/tree.js";
import type { Docs, Followed } from "../../lib/project/sites/docs.js";
import { homeOf } from "../../lib/project/sites/elsewhere.js";
import { lettersOf } from "../../lib/project/sites/slugs.js";
import { LANGUAGE_FOLDER } from "../../lib/project/sites/translations.js";
import { isAddress, isRooted } from "../../lib/project/sites/urls.js";
import { isBareFile } from "../../lib/readers/docs/placeholders.js";
import type { Reference } from "./references.js";
import { isFault, type Fault, type LinkStatus } from "./status.js";

export interface Judged {
  reference: Reference;
  /** As its own file shows it. */
  followed: Followed;
  status: LinkStatus;
}

const FEWEST_ALIKE = 3;
const FEWEST_IN_TRANSLATIONS = 8;
const FEWEST_IN_PAGE = 25;
const NO_EXTENSION = "links with no extension";

const shownAs = (folder: string) => folder || ".";
const rendererHelp = (folder: string) =>
  `if so, state its renderer in hygiene.yaml: \`links: { renderers: { ${shownAs(folder)}: other } }\``;

/**
 * The kinds of link whose meaning depends on our model of a place. A relative link to a file is of none: it means the
 * same everywhere, so many of them that fail are many faults.
 */
function kindOf({ reference, followed: { path, fragment, target } }: Judged): string | undefined {
  const { origin, link } = reference;
  if (origin !== "page")
    return origin === "menu" ? `menu entries of ${reference.siteOf(reference.path).name}` : "full addresses";
  if (link.kind === "label") return undefined;
  if ("found" in target && fragment !== "") return "anchors";
  if (isRooted(path)) return isAddress(path) ? "rooted links" : "rooted links to files";
  return path !== "" && isAddress(path) && !isBareFile(nameOf(path)) ? NO_EXTENSION : undefined;
}

/** The highest folder on the way to a missing path that is missing too, or else the path. */
const gapAt = (tree: Tree, path: string) => absentFolderOf(tree, path) ?? path;

/** What one mistake would explain: links to one heading, one page, or one folder of a site that we know. */
function mistakeOf(tree: Tree, docs: Docs, { reference, followed }: Judged, { lacks }: Fault): string {
  const { path = "", fragment } = lacks ?? {};
  if (fragment !== undefined) return `${path}#${fragment}`;
  const isKnownSite =
    reference.siteOf(reference.path) !== docs.github && reference.siteOf(reference.path).tool === true;
  const hasUnknownBase =
    "found" in reference.follow(reference.path, followed.path.replace(/^\/[^/]+(?=\/.)/, "")).target;
  return (isKnownSite || !isRooted(followed.path)) && !hasUnknownBase ? gapAt(tree, path) : path;
}

function failingKinds(tree: Tree, docs: Docs, judged: readonly Judged[]): [Fault, CommonCause][] {
  return [...groupBy(judged, kindOf)].flatMap(([kind, alike]) => {
    const faults = alike.flatMap((one) => (isFault(one.status) && one.status.lacks ? { one, fault: one.status } : []));
    if (kind === undefined || faults.length === 0) return [];
    const mistakes = groupBy(faults, ({ one, fault }) => mistakeOf(tree, docs, one, fault));
    const folderFor = failingFolders([
      ...alike.flatMap(({ reference, status }) => (status === "sound" ? { path: reference.path, failed: false } : [])),
      ...[...mistakes.values()].flatMap(([first]) => (first ? { path: first.one.reference.path, failed: true } : [])),
    ]);
    return faults.flatMap(({ one, fault }): [Fault, CommonCause][] => {
      const folder = folderFor(one.reference.path);
      if (folder === undefined) return [];
      const [why, help] =
        one.reference.origin === "address"
          ? [
              "they may lead to another repository or branch",
              "correct the `repository` of the manifest, or the addresses",
            ]
          : ["its pages are probably rendered by other rules", rendererHelp(folder)];
      const message = `nearly all ${kind} in ${shownAs(folder)} fail, so ${why}`;
      return [[fault, { subject: `${kind} in ${shownAs(folder)}`, message, help }]];
    });
  });
}

/** A tool that wrote a page, such as a changelog, may have meant its links for another place. */
function failingPages(judged: readonly Judged[]): [Fault, CommonCause][] {
  const bare = judged.filter((one) => kindOf(one) === NO_EXTENSION);
  return [...groupBy(bare, ({ reference }) => reference.path)].flatMap(([page, links]) => {
    const faults = links.flatMap(({ status }) =>
      isFault(status) && status.lacks?.fragment === undefined ? status : [],
    );
    const mistakes = new Set(faults.map(({ lacks }) => lacks?.path));
    if (mistakes.size < FEWEST_IN_PAGE || faults.length < links.length) return [];
    const cause = {
      subject: `${NO_EXTENSION} in ${page}`,
      message: `all ${NO_EXTENSION} in ${page} fail, so they were probably written for another place`,
      help: "mend the tool that writes them, or add an `ignore` entry for the page to hygiene.yaml",
    };
    return faults.map((fault): [Fault, CommonCause] => [fault, cause]);
  });
}

/** One doubt that explains several missing anchors of a page, or several missing pages of a folder. */
function sharedDoubt(tree: Tree, page: string, { proof, lacks }: Fault): CommonCause | undefined {
  const doubt = proof && doubtOf(proof);
  if (doubt === undefined || !lacks || proof?.literal !== true) return undefined;
  if (lacks.fragment !== undefined) {
    // A near miss is a slip of its own, unless other rules for slugs would explain it.
    const { guess } = lacks;
    if (guess !== undefined && (proof.tool === true || lettersOf(guess) !== lettersOf(lacks.fragment)))
      return undefined;
    const message = `${lacks.path} lacks several anchors that links name, though ${doubt}`;
    return { subject: lacks.path, message, help: "if they are generated, add an `ignore` entry to hygiene.yaml" };
  }
  if (proof.tool !== true)
    return {
      subject: doubt,
      message: `several links lead to no file, though ${doubt}`,
      help: rendererHelp(homeOf(page)),
    };
  const folder = gapAt(tree, lacks.path);
  if (folder === lacks.path) return undefined;
  const message = `several links lead into ${folder}, which is not in the repository, though ${doubt}`;
  return { subject: folder, message, help: "if it is generated, add it to .gitignore" };
}

/** Labels that one doubt explains, such as those of another project. One that is much like a known label stands alone. */
function foreignLabels(docs: Docs, { reference, followed: { target, proof } }: Judged): CommonCause | undefined {
  const doubt = doubtOf(proof);
  const isAlike = "missingLabel" in target ? target.guess === undefined : "mayBeLabel" in target;
  if (!isAlike || doubt === undefined) return undefined;
  const folder = shownAs(docs.siteOf(reference.pages[0] ?? "").roots[0] ?? "");
  return {
    subject: `labels in ${folder}`,
    message: `several labels are defined nowhere in ${folder}, though ${doubt}`,
    help: "correct each, and write another project's with its intersphinx name first, as in `python:label`",
  };
}

function staleTranslation(tree: Tree, page: string, { lacks }: Fault): CommonCause | undefined {
  const language = LANGUAGE_FOLDER.exec(page);
  if (lacks?.fragment === undefined || !language || !tree.files.has(page.replace(LANGUAGE_FOLDER, "")))
    return undefined;
  const folder = shownAs(folderOf(page.slice(0, language.index)));
  return {
    subject: `translations in ${folder}`,
    message: `many anchors in the translations in ${folder} fail, probably since headings were translated and links were not`,
    help: "give the headings ids that stay the same in every language",
  };
}

/** The faults that have one cause with others. */
export function commonCauses(tree: Tree, docs: Docs, judged: readonly Judged[]): Map<Fault, CommonCause> {
  const faults = judged.flatMap((one) => (isFault(one.status) ? { one, fault: one.status } : []));
  if (faults.length < FEWEST_ALIKE) return new Map();
  const shared = (causeOf: (one: Judged, fault: Fault) => CommonCause | undefined, fewest: number) => {
    const explained = faults.flatMap(({ one, fault }) => {
      const cause = causeOf(one, fault);
      return cause ? { fault, cause, url: one.reference.link.url } : [];
    });
    return [...groupBy(explained, ({ cause }) => cause.subject).values()]
      .filter((group) => new Set(group.map(({ url }) => url)).size >= fewest)
      .flatMap((group) => group.map(({ fault, cause }): [Fault, CommonCause] => [fault, cause]));
  };
  return new Map([
    ...shared((one, fault) => sharedDoubt(tree, one.reference.path, fault), FEWEST_ALIKE),
    ...shared((one) => foreignLabels(docs, one), FEWEST_ALIKE),
    ...failingPages(judged),
    ...failingKinds(tree, docs, judged),
    ...shared((one, fault) => staleTranslation(tree, one.reference.path, fault), FEWEST_IN_TRANSLATIONS),
  ]);
}
