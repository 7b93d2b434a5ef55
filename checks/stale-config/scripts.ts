import { replacing } from "../../lib/model/fix.js";
import { nearest } from "../../lib/model/nearest.js";
import { removalHelp } from "../../lib/model/past.js";
import { childOf, nameOf, resolvePath } from "../../lib/model/paths.js";
import { parsePattern } from "../../lib/model/patterns.js";
import type { ScriptReference } from "../../lib/model/references.js";
import { pnpmRootOf, type NpmManifest, type NpmScope } from "../../lib/project/packages/npm.js";
import { isOwnCommand, SHORTHANDS } from "../../lib/readers/packages/npm-runners.js";
import { PACKAGE_SCRIPTS } from "../../lib/readers/task-definitions.js";
import type { Stated } from "../../lib/project/config/facts.js";
import { supplyOf } from "./programs.js";
import type { Project } from "./project.js";
import { didYouMean, mildest, type Miss, type Resolution } from "./resolution.js";
import { spellingsOf } from "../../lib/project/config/spellings.js";

type Script = Stated<ScriptReference>;
type Manifests = [folder: string, manifest: NpmManifest][];

/** npm-run-all and concurrently take patterns, which are matched here without regard to `:`. */
function matcherOf(name: string): (script: string) => boolean {
  const patterns = name.includes("*") ? parsePattern(`./${name}`, "fnmatch") : [];
  return (script) => script === name || !patterns || patterns.some((pattern) => pattern.matches(script));
}

/** The manifests in which the script is looked for. */
function manifestsFor({ member, text, runner }: Script, scope: NpmScope, manifest: NpmManifest): Manifests {
  const own: Manifests = [[scope.folder, manifest]];
  // Yarn shares a script with a colon in its name across the workspace.
  if (member === "*" || (!member && runner === "yarn" && text.includes(":")))
    return [...new Map([...own, ...scope.workspace()])];
  if (!member) return own;
  const folder = resolvePath(scope.folder, member);
  return [...scope.workspace()].filter(
    ([at, { name = "" }]) => name === member || nameOf(name) === member || at === folder || at.startsWith(`${folder}/`),
  );
}

function missingMember({ text, member = "", runner }: Script, scope: NpmScope): Miss {
  const names = [...scope.workspace().values()].flatMap(({ name }) => name ?? []);
  return {
    rule: "missing-script",
    message: `${text} is run in ${member}, which is no package of the workspace`,
    help: didYouMean(nearest(member, names)),
    // pnpm only remarks that its filter matched nothing.
    severity: runner === "pnpm" ? "warning" : undefined,
  };
}

/** What the package manager runs under that name where there is no such script. */
async function hasDefault({ inventory, tree }: Project, { text, runner }: Script, folder: string) {
  if (text === "env" || text === "restart") return true;
  if (text === "start" && inventory.has(childOf(folder, "server.js"))) return true;
  if (runner === "bun" && spellingsOf(childOf(folder, text), "import").some((path) => tree.files.has(path)))
    return true;
  if (runner === "bun" || runner === "yarn") return /^(?:node|npm|npx|bunx?|yarn)$/.test(text);
  const settings = [childOf(folder, ".npmrc"), ".npmrc"].find((path) => tree.files.has(path));
  return settings !== undefined && /^if-present ?= ?true/m.test((await tree.text(settings)) ?? "");
}

/** The help, and the mend where the script was renamed and kept its body. */
async function advice({ context }: Project, script: Script, manifests: Manifests): Promise<Partial<Miss>> {
  const { text, file, bare, runner, written } = script;
  const asked = manifests.map(([folder]) =>
    context.past.removalIn(childOf(folder, "package.json"), text, PACKAGE_SCRIPTS),
  );
  const removals = (await Promise.all(asked)).flatMap((removal) => removal ?? []);
  const [removal] = removals;
  if (!removal)
    return {
      help: didYouMean(
        nearest(
          text,
          manifests.flatMap(([, { scripts }]) => scripts),
        ),
      ),
    };
  const name = removal.movedTo;
  const isCertain = name !== undefined && removals.every(({ movedTo }) => movedTo === name);
  const help = removalHelp(removal, "renamed");
  if (!isCertain || written !== undefined || !/^\w[\w:.@-]*$/.test(name)) return { help };
  const needsRun = bare && isOwnCommand(runner, name) && (runner === "bun" || !SHORTHANDS.includes(name));
  return { help, fix: replacing(file, script, text, needsRun ? `run ${name}` : name) };
}

async function judgeIn(project: Project, script: Script, folder: string): Promise<Resolution> {
  const { facts, inventory, tree } = project;
  const { text, runner, bare, member, file } = script;
  const ownManifest = childOf(folder, "package.json");
  if (!tree.folders.has(folder)) return { gap: "its folder is not in the repository" };
  if (!inventory.has(ownManifest) && inventory.isGenerated(ownManifest))
    return { gap: "its package.json is generated" };
  const scopeOf = await project.npm();
  const scope = scopeOf(folder);
  if (!scope) {
    if (runner === "bun") return { gap: "with no package.json, Bun runs a file or a program" };
    if (member && pnpmRootOf(tree, folder) !== undefined) return { gap: "the workspace has no manifest at its root" };
    return {
      rule: "missing-script",
      message: `${text} is run in ${folder || "the root folder"}, which has no package.json`,
      help: "run it in the folder of its package, or remove the command",
    };
  }
  if (!scope.manifest) return { gap: "its package.json could not be read" };
  if (!member && scope.manifest.scripts.includes(text)) return undefined;
  if (member && scope.workspace().size === 0) return { gap: "the workspace is not known" };

  const manifests = manifestsFor(script, scope, scope.manifest);
  const home = manifests[0]?.[0];
  if (home === undefined) return missingMember(script, scope);
  if (manifests.some(([, { scripts }]) => scripts.some(matcherOf(text)))) return undefined;
  if (await hasDefault(project, script, home)) return undefined;

  const owner = member === "*" ? "no package of the workspace has a" : `${childOf(home, "package.json")} has no`;
  const miss: Miss = { rule: "missing-script", message: `${owner} script ${text}` };
  const isShorthand = runner !== "yarn" && SHORTHANDS.includes(text);
  if (runner === "yarn" || runner === "bun" || (bare && !isShorthand)) {
    const added = facts.of(file).flatMap((fact) => (fact.kind === "supply" && fact.of === "npm" ? fact.name : []));
    const supply = await supplyOf(tree, scopeOf(home) ?? scope, text, added);
    if (supply === "installed") return undefined;
    if (typeof supply === "object") return { gap: `${text} may be the program of ${supply.likely}` };
    // Without `run`, the word may also be a command of a plugin, or a program on PATH. None of those has a colon.
    if (supply === "unknown" || (bare && !text.includes(":")))
      miss.doubts = { absent: "it may be a program whose package has another name" };
  }
  return { ...miss, ...(await advice(project, script, manifests)) };
}

export async function judgeScript(project: Project, script: Script): Promise<Resolution> {
  const readings = await Promise.all(project.bases.resolve(script, ".").map((at) => judgeIn(project, script, at)));
  const resolution = mildest(readings);
  // The folder in which the script was renamed is the one that is meant.
  return (resolution && "rule" in resolution && readings.find((one) => one && "rule" in one && one.fix)) || resolution;
}
