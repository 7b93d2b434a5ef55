// What else in the tree suggests that a missing path or package is there when it is needed.
import { isDockerfile, isMakefile } from "../../lib/model/file-kinds.js";
import { ancestorsOf, nameOf } from "../../lib/model/paths.js";
import type { Known } from "../../lib/model/proof.js";
import type { FlagReference, PackageReference, PathReference, Reference } from "../../lib/model/references.js";
import type { Stated } from "../../lib/project/config/facts.js";
import { madeFilesOf } from "../../lib/project/made-files.js";
import { suppliedNameReader } from "../../lib/readers/files/written.js";
import { wordReader } from "../../lib/readers/matches.js";
import type { Project } from "./project.js";

/** Files that set up a machine, in formats of which only a part is read. */
const SETS_UP =
  /^\.(?:github\/(?:workflows|actions)|circleci|devcontainer)\/|(?:\.(?:sh|nix|bazel|bzl)|(?:^|\/)(?:Brewfile|Pipfile|[Jj]ustfile|noxfile\.py|\.?mise\.toml|devbox\.json|(?:[\w.-]*compose|environment|\.gitlab-ci|\.travis)[\w.-]*\.ya?ml))$/;

async function ofPath({ tree, bases }: Project, reference: Stated<PathReference>): Promise<Known> {
  const { file } = reference;
  const places = bases.resolve(reference, reference.path);
  const made = places.map(await madeFilesOf(tree)).find(Boolean);
  if (made !== undefined) return made;
  const supplied = (await tree.read(suppliedNameReader, [file])).get(file) ?? [];
  const name = places
    .map((place) => nameOf(ancestorsOf(place).findLast((folder) => !tree.folders.has(folder)) ?? place))
    .find((absent) => supplied.includes(absent));
  return name === undefined || `a comment in this file tells its reader to supply ${name}`;
}

async function ofPackage({ tree, facts }: Project, need: Stated<PackageReference | FlagReference>): Promise<Known> {
  // A single word is named for many reasons.
  const names = need.candidates.filter((name) => /[-/]/.test(name));
  const needsIt = (path: string) =>
    facts.of(path).some((fact) => "candidates" in fact && fact.candidates.some((name) => names.includes(name)));
  const files = tree.paths.filter((path) => isDockerfile(path) || isMakefile(path) || SETS_UP.test(path));
  const naming = await tree.read(wordReader(names), names.length > 0 ? files : []);
  const [file] = [...naming].find(([path, found]) => found.length > 0 && !needsIt(path)) ?? [];
  return file === undefined || `${file} names it, and may install it`;
}

/** It reads many files, so ask only where all else is known. */
export async function absenceOf(project: Project, reference: Stated<Reference>): Promise<Known> {
  if (reference.kind === "path") return ofPath(project, reference);
  return reference.kind === "package" || reference.kind === "flag" ? ofPackage(project, reference) : true;
}
