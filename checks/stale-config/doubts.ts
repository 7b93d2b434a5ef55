import { folderOf } from "../../lib/model/paths.js";
import type { Reference } from "../../lib/model/references.js";
import type { Project } from "./project.js";
import { softened, type Stale, type Stated, type Verdict } from "./verdict.js";

/** An action or a reusable workflow may be meant for the checkout of another repository. */
function weighCaller({ bases }: Project, { file }: Stated<Reference>, stale: Stale): Verdict {
  const unit = file.startsWith(".github/workflows/") ? file : folderOf(file);
  if (unit === "" || !bases.isNamedElsewhere(unit)) return { gap: "it may run in another repository's checkout" };
  return file.startsWith(".github/") ? stale : softened(stale);
}

function weighContext({ bases, inventory }: Project, { file, text }: Stated<Reference>, stale: Stale): Verdict {
  if (bases.knownContexts(file)) return stale;
  // Release tools put a freshly built program into a context of their own.
  if (/^(?:\.\/)?[\w-]+$/.test(text) && inventory.someStartingWith(".goreleaser", () => true))
    return { gap: "it may be a build's output" };
  if (folderOf(file) === "") return stale;
  return inventory.endingIn(text.replace(/^\.\/|\/$/g, "")).length > 0
    ? { gap: "the build context is not known" }
    : softened(stale);
}

/** A page may have told its reader in words which folder to be in, or be about the reader's own project. */
async function weighAdvice(project: Project, reference: Stated<Reference>, stale: Stale): Promise<Verdict> {
  const { inventory, config } = project;
  const elsewhere = { gap: "it holds in another folder" };
  const scopeOf = await project.npm();
  const manifest = scopeOf(folderOf(reference.file))?.manifest;
  if (reference.audience === "anyone" && reference.kind === "script" && !manifest?.isPrivate)
    return { gap: "it may be meant for the project of a user" };
  if (reference.kind === "script") {
    if (!manifest) return { gap: "no package.json lies above the page" };
    if (
      inventory
        .endingIn("package.json")
        .some((path) => scopeOf(folderOf(path))?.manifest?.scripts.includes(reference.text))
    )
      return elsewhere;
  } else if (reference.kind === "target") {
    const makefiles = config.ofKind("rules");
    if (makefiles.length === 0) return { gap: "there is no Makefile" };
    if (makefiles.some(({ targets }) => targets.includes(reference.text))) return elsewhere;
  } else if (reference.kind === "path" && inventory.endingIn(reference.path.replace(/^\.\/|\/$/g, "")).length > 0)
    return elsewhere;
  return softened(stale);
}

/** Lowers what a resolver found to a warning or a gap, where the reference's setting leaves room for doubt. */
export async function weigh(project: Project, reference: Stated<Reference>, stale: Stale): Promise<Verdict> {
  const { doubt, base, audience } = reference;
  if (doubt === "gap") return { gap: `${reference.text} may be made or provided while the tool runs` };
  const found: Stale = doubt ? { ...stale, severity: "warning" } : stale;
  if (audience) return weighAdvice(project, reference, found);
  if (base.from === "caller") return weighCaller(project, reference, found);
  return base.from === "context" ? weighContext(project, reference, found) : found;
}
