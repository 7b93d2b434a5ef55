import { groupBy, lazy, memoize } from "../../lib/model/collections.js";
import { nearest } from "../../lib/model/nearest.js";
import { childOf, folderOf } from "../../lib/model/paths.js";
import type { FlagReference, PackageReference } from "../../lib/model/references.js";
import { isLocked, lockFileWith } from "../../lib/project/packages/locks.js";
import { pnpmRootOf, type NpmManifest } from "../../lib/project/packages/npm.js";
import { requirementsReader } from "../../lib/readers/packages/python-manifests.js";
import { comesWith, mayComeAlong } from "./companions.js";
import type { Tree } from "../../lib/model/tree.js";
import type { Stated } from "../../lib/project/config/facts.js";
import { judgePath } from "./paths.js";
import type { Project } from "./project.js";
import type { Miss, Resolution } from "./resolution.js";

type Need = Stated<PackageReference | FlagReference>;

/** Words that tell nothing of which distribution a name belongs to. */
const COMMON_WORDS = new Set("mypy mkdocs pytest plugin plugins python coverage markdown mdx types stubs".split(" "));

function resemblesAny(name: string, others: string[]): boolean {
  const words = name.split("-").filter((word) => word.length > 2 && !COMMON_WORDS.has(word));
  return others.some((other) => words.some((word) => other.replaceAll("-", "").includes(word)));
}

/** A declared plugin that is named like the one which adds a flag, as a fork or an extension of it is. */
function forkOf({ program, candidates }: FlagReference, declared: string[]): string | undefined {
  const prefix = `${program}-`;
  const stemsOf = (names: string[]) =>
    names.flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
  const stems = stemsOf(declared);
  // Every short name is near another.
  const alike = (stem: string) =>
    stems.find((other) => other.startsWith(stem)) ?? (stem.length > 5 ? nearest(stem, stems) : undefined);
  const fork = stemsOf(candidates).map(alike).find(Boolean);
  return fork && prefix + fork;
}

function undeclared({ kind, text, candidates: [name = ""] }: Need, declared: Iterable<string>): Miss {
  const similar = nearest(name, declared);
  return {
    rule: kind === "flag" ? "missing-flag" : "missing-package",
    message: `${name === text ? text : `${text} needs ${name}, which`} is not a declared dependency`,
    help: `remove ${text}, or declare ${name}${similar ? ` (${similar} is declared)` : ""}`,
  };
}

function indirect(need: Need, source: string): Miss {
  const { message, help } = undeclared(need, []);
  return { rule: "indirect-package", message: `${message}; only ${source} brings it in`, help };
}

const HOISTING = /^(?:node-?linker\s?[=:]\s*["']?hoisted|shamefully-?hoist\s?[=:]\s*true)/im;

/** npm and Yarn let each member of a workspace load what any of them depends on. pnpm does so only if told to. */
async function hoists(tree: Tree, place: string): Promise<boolean> {
  const root = pnpmRootOf(tree, place);
  if (root === undefined) return true;
  const files = [".npmrc", "pnpm-workspace.yaml"].map((name) => childOf(root, name));
  const texts = await Promise.all(files.filter((path) => tree.files.has(path)).map((path) => tree.text(path)));
  return texts.some((text) => HOISTING.test(text ?? ""));
}

/** Judges what needs a package: its name in config, or a flag that it adds. */
export class Packages {
  private readonly supplies = lazy(() =>
    groupBy(this.project.facts.ofKind("supply"), ({ of, name }) => `${of} ${name}`),
  );

  private readonly namesIn = memoize((workspace: ReadonlyMap<string, NpmManifest>) => ({
    members: new Set([...workspace.values()].map(({ name }) => name)),
    dependencies: new Set([...workspace.values()].flatMap(({ dependencies }) => dependencies)),
  }));

  /** `pip install -r` makes a requirements file of one with any name. */
  private readonly requiredByCommands = lazy(async () => {
    const { bases, facts, tree } = this.project;
    const paths = facts.ofKind("path").flatMap((path) => (path.requirements ? bases.resolve(path, path.path) : []));
    const manifests = await tree.read(requirementsReader, new Set(paths));
    return new Set([...manifests.values()].flat().flatMap(({ names }) => names));
  });

  constructor(private readonly project: Project) {}

  async judgePackage(reference: Stated<PackageReference>): Promise<Resolution> {
    const { text, orPath, file, candidates } = reference;
    const asPackage = await this.judge(reference);
    if (!asPackage || this.isLocal(reference)) return undefined;
    if (!orPath) return asPackage;
    const asPath = judgePath(this.project, { ...reference, kind: "path", path: text, lookup: "import" });
    const startsInFolder =
      text.includes("/") && this.project.inventory.has(childOf(folderOf(file), candidates[0] ?? ""));
    const isInstalled = "rule" in asPackage && asPackage.rule === "indirect-package";
    return !asPath || (/\.\w+$/.test(text) && !isInstalled) || startsInFolder ? asPath : asPackage;
  }

  async judgeFlag(reference: Stated<FlagReference>): Promise<Resolution> {
    return this.supplies().has(`flag ${reference.text}`) ? undefined : this.judge(reference);
  }

  private isLocal({ localName, ecosystem }: PackageReference): boolean {
    const { inventory } = this.project;
    if (!localName) return false;
    if (ecosystem === "python") return inventory.hasPythonModule(localName);
    return ["/index.d.ts", ".d.ts"].some((ending) => inventory.endingIn(localName + ending).length > 0);
  }

  private async judge(need: Need): Promise<Resolution> {
    const { ecosystem, candidates, file } = need;
    const { bases, options, tree } = this.project;
    const [place] = bases.resolve(need, ".");
    if (place === undefined || !tree.folders.has(place)) return { gap: "its folder is not in the repository" };
    const scopeOf = ecosystem === "npm" ? await this.project.npm() : await this.project.python();
    // A tool loads a plugin from where it runs, or from where its config lies.
    const scopes = [scopeOf(place), scopeOf(folderOf(file))];
    const suppliers = (name: string) => this.supplies().get(`${ecosystem} ${name}`) ?? [];
    const isSuppliedHere = (name: string) => suppliers(name).some((supply) => supply.file === file);
    const isDeclared = (name: string) =>
      scopes.some((scope) => scope?.names.has(name)) ||
      options.installed?.includes(name) === true ||
      isSuppliedHere(name);
    if (candidates.some((name) => isDeclared(name) || comesWith(name).some(isDeclared))) return undefined;

    const required = ecosystem === "python" ? await this.requiredByCommands() : new Set<string>();
    const isSupplied = (name: string) => suppliers(name).length > 0 || required.has(name);
    if (candidates.some((name) => isSupplied(name) || comesWith(name).some(isSupplied)))
      return { gap: "a command elsewhere installs the package" };
    if (isSuppliedHere("*")) return { gap: "a command installs packages whose names are computed" };
    const scope = scopes.find((found) => found !== undefined);
    if (!scope) return { gap: "no manifest says what is installed" };
    if (!scope.complete) return { gap: "a manifest could not be read" };

    const installed = [...scope.names, ...required, ...this.project.facts.ofKind("supply").map(({ name }) => name)];
    const host = need.kind === "flag" ? need.program : need.host;
    if (host && !installed.some((name) => `${name}-`.startsWith(`${host}-`)))
      return { gap: `${host} is not declared either, so it is installed some other way` };
    if (host === "mkdocs" && installed.includes("zensical"))
      return { gap: "Zensical has its theme and plugins built in" };
    if (need.kind === "package" && need.guessed && resemblesAny(candidates[0] ?? "", installed))
      return { gap: "a declared distribution may hold it under another name" };
    return this.judgeUndeclared(need, place, scope.names);
  }

  private async judgeUndeclared(need: Need, place: string, declared: Iterable<string>): Promise<Resolution> {
    const { ecosystem, candidates } = need;
    const { tree } = this.project;
    const workspace = ecosystem === "npm" ? (await this.project.npm())(place)?.workspace() : undefined;
    const around = workspace && this.namesIn(workspace);
    if (candidates.some((name) => around?.members.has(name))) return undefined;
    if (candidates.some((name) => around?.dependencies.has(name)))
      return (await hoists(tree, place)) ? undefined : indirect(need, "another package of the workspace");
    const lockFile = await lockFileWith(tree, ecosystem, place, candidates);
    if (lockFile) return indirect(need, lockFile);
    const fork = need.kind === "flag" && forkOf(need, [...declared]);
    if (fork) return { ...undeclared(need, []), doubts: { absent: `${fork} may add the same flag` } };
    // As mkdocs-material-insiders does, a Python distribution may install another's modules.
    const variant = ecosystem === "python" && [...declared].find((name) => name.startsWith(`${candidates[0] ?? ""}-`));
    if (variant) return { ...undeclared(need, []), doubts: { absent: `${variant} may supply it` } };
    const isUnsure =
      ecosystem === "npm" && mayComeAlong(candidates[0] ?? "", [...declared]) && !isLocked(tree, ecosystem, place);
    const absent = "no lock file shows what the declared packages bring in";
    return { ...undeclared(need, declared), doubts: isUnsure ? { absent } : undefined };
  }
}
