import { isArtifact, isExample, isSampleCode } from "../../lib/model/file-kinds.js";
import { folderOf, isWithin, nameOf, resolvePath } from "../../lib/model/paths.js";
import { doubtOf, type Known, type Proof } from "../../lib/model/proof.js";
import type { Anchor, Reference } from "../../lib/model/references.js";
import type { Stated } from "../../lib/project/config/facts.js";
import { plainName } from "../../lib/readers/config/references/npm-names.js";
import { absenceOf } from "./absence.js";
import type { Project } from "./project.js";
import type { Miss } from "./resolution.js";
import { liesAmongSources, unusedFiles } from "./workspaces.js";

/** A part of a proof, or why so little is known that the reference counts as not checked. */
type Standing = Known | { gap: string };

/** A program has no extension. */
const mayBeBuilt = (path: string) => /^(?:\.\/)?[\w-]+$/.test(path) || isArtifact(path);

/** An action or a reusable workflow may be meant for the checkout of another repository. */
function callerOf({ bases }: Project, { file }: Stated<Reference>): Standing {
  const unit = file.startsWith(".github/workflows/") ? file : folderOf(file);
  const doubt = "it may run in another repository's checkout";
  if (unit === "" || !bases.isNamed(unit)) return { gap: doubt };
  return file.startsWith(".github/") || doubt;
}

function contextOf({ bases, facts, inventory }: Project, reference: Stated<Reference>): Standing {
  const { file, text } = reference;
  if (bases.isStaged(file)) return { gap: "files are put into its context before it is built" };
  // One stage may be for a release tool, which brings the program that cmd/ holds.
  if (mayBeBuilt(text) && inventory.has(`cmd/${nameOf(text)}`)) return "a build may make that program first";
  if (bases.knownContexts(file)) return true;
  // Release tools put a freshly built program into a context of their own.
  if (mayBeBuilt(text) && inventory.someStartingWith(".goreleaser", () => true))
    return { gap: `${text} may be a build's output` };
  const isAtRoot = folderOf(file) === "";
  // The root is the usual context, unless a command builds it with one that cannot be told.
  if (isAtRoot && !bases.isBuilt(file)) return true;
  if (!isAtRoot && inventory.endingIn(text).length > 0) return { gap: "the build context is not known" };
  const showsContext = facts
    .of(file)
    .some((other) => other.kind === "path" && bases.resolve(other, other.path).some((path) => inventory.has(path)));
  if (isAtRoot && showsContext) return true;
  // Whoever builds it by hand may bring a program, in a folder of its own too.
  const isInTrackedFolder = bases.resolve(reference, folderOf(text)).some((path) => inventory.has(path));
  const mayBeBrought = mayBeBuilt(isInTrackedFolder ? text : (text.split("/").at(-1) ?? ""));
  return (showsContext && !mayBeBrought) || "no tracked command says with which context it is built";
}

/** Where a tool may start in any of several folders, a path is surely missing only if no folder at all has it. */
function anyFolder({ inventory }: Project, reference: Stated<Reference>): Standing {
  const isNowhere = reference.kind !== "path" || inventory.endingIn(reference.path).length === 0;
  return isNowhere || folderOf(reference.file) === "" || "the folder that its tool starts in is not known";
}

/** The paths of a shared config start at the config that takes it in, which may be outside the repository. */
function startingConfig(project: Project, reference: Stated<Reference>, { rule }: Miss): Standing {
  const [{ bases, readers }, { file, kind }] = [project, reference];
  if (kind === "pattern" || rule === "missing-package") return true;
  const use = bases.uses.get(file);
  const [taker] = use?.takenInBy ?? [];
  if (taker) return `${taker} takes this file in, so its paths may start elsewhere`;
  const isVariant = readers.get(file)?.format.variants?.test(nameOf(file)) === true;
  if (use === undefined && isVariant) return "nothing names this file, so its paths may start elsewhere";
  return ownFolder(project, reference);
}

/** A path that spells the way from the root to its own file's folder was written for a tool that starts there. */
function ownFolder({ inventory }: Project, reference: Stated<Reference>): Standing {
  const { file, base } = reference;
  if (reference.kind !== "path" || !file.includes("/") || nameOf(file) === "package.json") return true;
  const path = resolvePath("", `./${base.folder}/${reference.path}`) ?? "";
  const isFromRoot = isWithin(folderOf(file), path) && inventory.has(path);
  return !isFromRoot || "it is written from the root, where its tool may be told to start";
}

function makeFolder(project: Project, reference: Stated<Reference>): Standing {
  if (/common|shared/.test(nameOf(reference.file))) return "other repositories may share this file";
  return reference.file.endsWith(".mk") ? anyFolder(project, reference) : true;
}

const BASES: Record<Anchor, (project: Project, reference: Stated<Reference>, miss: Miss) => Standing> = {
  root: () => true,
  file: ownFolder,
  config: startingConfig,
  package: startingConfig,
  above: anyFolder,
  make: makeFolder,
  caller: callerOf,
  context: contextOf,
};

/** A page may have told its reader in words which folder to be in, or be about the reader's own project. */
async function adviceOf({ inventory, facts, npm }: Project, reference: Stated<Reference>): Promise<Standing> {
  const { text, file } = reference;
  const elsewhere = { gap: `${text} may be meant for another folder` };
  if (reference.kind === "script") {
    const scopeOf = await npm();
    const scope = scopeOf(folderOf(file));
    if (reference.audience === "anyone" && !(scope?.manifest?.isPrivate && scope.folder === folderOf(file)))
      return { gap: `${text} may be meant for a user's own project` };
    const manifests = inventory.endingIn("package.json").map((path) => scopeOf(folderOf(path))?.manifest);
    if (manifests.length === 0 || (!reference.member && manifests.some((other) => other?.scripts.includes(text))))
      return elsewhere;
  } else if (reference.kind === "target") {
    const makefiles = facts.ofKind("rules");
    if (makefiles.length === 0 || makefiles.some(({ targets }) => targets.includes(text))) return elsewhere;
  } else if (reference.kind === "recipe") {
    if (facts.ofKind("recipes").some(({ names }) => names.includes(text))) return elsewhere;
  } else if (reference.kind === "path" && inventory.endingIn(reference.path).length > 0) return elsewhere;
  return "only a reader of this page runs it";
}

/** Many tools take a package's file, such as `expo/AppEntry`, where their docs speak of a path. */
async function leadsIntoPackage({ bases, inventory, npm }: Project, reference: Stated<Reference>): Promise<boolean> {
  if (reference.kind !== "path" || !(reference.lookup === "node" || reference.path.startsWith("@"))) return false;
  // cypress/support/e2e.js is the project's own.
  if (/^[^@].*\.\w+$/.test(reference.path)) return false;
  const [name] = plainName(reference.path);
  if (!name || bases.resolve(reference, name).some((place) => inventory.has(place))) return false;
  return (await npm())(folderOf(reference.file))?.names.has(name) === true;
}

/** Gathers what is known of a miss, from its reader, its resolver and the place of its file. */
export class Proofs {
  private readonly unusedOf;

  constructor(private readonly project: Project) {
    this.unusedOf = unusedFiles(project);
  }

  /** Whether a tool reads a file where it lies. */
  private placeOf(file: string): Known {
    if (liesAmongSources(this.project, file)) return "it lies among sources, so it may be a template";
    const unused = this.unusedOf(file);
    return unused === undefined || `no workspace, lock file or command shows that ${unused} is used where it lies`;
  }

  ofSyntax(file: string): Proof {
    return { tool: this.placeOf(file), base: true, literal: true, absent: true };
  }

  async of(reference: Stated<Reference>, miss: Miss): Promise<Proof | { gap: string }> {
    const { project } = this;
    const { file, base, audience, undecided } = reference;
    if (undecided) return { gap: undecided };
    if (await leadsIntoPackage(project, reference)) return { gap: "it may be a file of a declared package" };
    // Config that is shown as an example, with no manifest of its own, names what its reader would install.
    if (reference.kind === "package" && reference.ecosystem === "npm" && isExample(file)) {
      const folder = (await project.npm())(folderOf(file))?.folder ?? "";
      if (!isExample(`${folder}/`)) return { gap: "it is an example with no manifest of its own" };
    }
    const tool = audience ? await adviceOf(project, reference) : true;
    if (typeof tool === "object") return tool;
    const start = audience ? true : BASES[base.from](project, reference, miss);
    if (typeof start === "object") return start;
    const isInPackage = base.from === "file" || base.from === "config" || base.from === "package";
    const doubts = { ...reference.doubts, ...miss.doubts };
    const proof: Proof = {
      tool: doubts.tool ?? tool,
      base: doubts.base ?? (start === true && (isInPackage || isSampleCode(file)) ? this.placeOf(file) : start),
      literal: doubts.literal ?? true,
      absent: doubts.absent ?? true,
    };
    return doubtOf(proof) === undefined ? { ...proof, absent: await absenceOf(project, reference) } : proof;
  }
}
