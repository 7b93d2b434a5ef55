// What else in the tree suggests that a missing path or package is there when it is needed.
import { isDockerfile, isMakefile } from "../../lib/model/file-kinds.js";
import { childOf, folderOf, nameOf } from "../../lib/model/paths.js";
import type { Known } from "../../lib/model/proof.js";
import type { FlagReference, PackageReference, PathReference, Reference } from "../../lib/model/references.js";
import { absentFolderOf, type Tree } from "../../lib/model/tree.js";
import type { Stated } from "../../lib/project/config/facts.js";
import { spellingsOf } from "../../lib/project/config/spellings.js";
import { madeFilesOf } from "../../lib/project/made-files.js";
import { actionReader } from "../../lib/readers/config/used-actions.js";
import { suppliedNameReader } from "../../lib/readers/files/written.js";
import { wordReader } from "../../lib/readers/matches.js";
import type { Project } from "./project.js";

/** Files that set up a machine, in formats of which only a part is read. */
const SETS_UP =
  /^\.(?:github\/(?:workflows|actions)|circleci|devcontainer|trunk)\/|^\.github\/.*package\.json$|(?:\.(?:sh|nix|bazel|bzl)|(?:^|\/)(?:Brewfile|Pipfile|[Jj]ustfile|noxfile\.py|\.?mise\.toml|devbox\.json|(?:[\w.-]*compose|environment|\.gitlab-ci|\.travis)[\w.-]*\.ya?ml))$/;
const NAMES_ALIASES = /(?:^|\/)(?:[jt]sconfig[\w.-]*|deno|import[_-]?map)\.jsonc?$/;
const LINTER = /commitlint|eslint|stylelint|prettier|remark/;

async function ofPath({ tree, bases }: Project, reference: Stated<PathReference>): Promise<Known> {
  const { file } = reference;
  const places = bases.resolve(reference, reference.path);
  const made = places.map(await madeFilesOf(tree)).find(Boolean);
  if (made !== undefined) return made;
  const supplied = (await tree.read(suppliedNameReader, [file])).get(file) ?? [];
  const name = places
    .map((place) => nameOf(absentFolderOf(tree, place) ?? place))
    .find((absent) => supplied.includes(absent));
  return name === undefined || `a comment in this file tells its reader to supply ${name}`;
}

const suppliersIn = ({ paths }: Tree) =>
  Promise.resolve({
    setUps: paths.filter((path) => isDockerfile(path) || isMakefile(path) || SETS_UP.test(path)),
    aliasings: paths.filter((path) => NAMES_ALIASES.test(path)),
    workflows: paths.filter((path) => path.startsWith(".github/workflows/")),
  });

type Need = Stated<PackageReference | FlagReference>;

/** The first of some files that holds one of some words, and does not need the package itself. */
async function fileNaming({ tree, facts }: Project, need: Need, words: string[], files: string[]) {
  const needsIt = (path: string) =>
    facts
      .of(path)
      .some((fact) => "candidates" in fact && fact.candidates.some((name) => need.candidates.includes(name)));
  const naming = await tree.read(wordReader(words), words.length > 0 ? files : []);
  return [...naming].find(([path, found]) => found.length > 0 && !needsIt(path))?.[0];
}

/** An action that runs a linter brings that linter, and the usual packages for it. */
async function actionFor({ tree, npm }: Project, { file, candidates: [name = ""] }: Need): Promise<string | undefined> {
  const tool = LINTER.exec(name)?.[0];
  if (tool === undefined) return undefined;
  const declared = (await npm())(folderOf(file))?.names;
  if (declared?.has(tool) || declared?.has(`@${tool}/cli`)) return undefined;
  const { workflows } = await tree.shared(suppliersIn);
  const actions = [...(await tree.read(actionReader, workflows)).values()].flat();
  return actions.find((action) => action.includes(tool) || /(?:super|mega)-?linter/.test(action));
}

async function ofPackage(project: Project, need: Need): Promise<Known> {
  // A single word is named for many reasons.
  const names = need.candidates.filter((name) => /[-/]/.test(name));
  const { setUps, aliasings } = await project.tree.shared(suppliersIn);
  const installer = await fileNaming(project, need, names, setUps);
  if (installer !== undefined) return `${installer} names it, and may install it`;
  if (need.ecosystem !== "npm") return true;
  const asPath = spellingsOf(childOf(folderOf(need.file), need.text), "import");
  if (need.text.includes("/") && asPath.some((path) => project.tree.files.has(path)))
    return "a file has that path, and a tool may look there too";
  const aliases = need.candidates.flatMap((name) => [`"${name}":`, `"${name}/*":`, `"${name.split("/")[0]}/*":`]);
  const aliasing = await fileNaming(project, need, aliases, aliasings);
  if (aliasing !== undefined) return `${aliasing} makes it an alias`;
  const action = await actionFor(project, need);
  return action === undefined || `the action ${action} may bring it`;
}

/** It reads many files, so ask only where all else is known. */
export async function absenceOf(project: Project, reference: Stated<Reference>): Promise<Known> {
  if (reference.kind === "path") return ofPath(project, reference);
  return reference.kind === "package" || reference.kind === "flag" ? ofPackage(project, reference) : true;
}
