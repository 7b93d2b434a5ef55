import { groupBy, memoize } from "../../lib/model/collections.js";
import { nearest } from "../../lib/model/nearest.js";
import { ancestorsOf, childOf, folderOf } from "../../lib/model/paths.js";
import type { Ecosystem, FlagReference, PackageReference } from "../../lib/model/references.js";
import { lockFileWith } from "../../lib/readers/packages/locks.js";
import { comesWith } from "./companions.js";
import { judgePath } from "./paths.js";
import type { Project } from "./project.js";
import { softened, type Stated, type Verdict } from "./verdict.js";

type Need = Stated<PackageReference | FlagReference>;

interface Declared {
  names: ReadonlySet<string>;
  complete: boolean;
}

/** Words that tell nothing of which distribution a name belongs to. */
const COMMON_WORDS = new Set("mypy mkdocs pytest plugin plugins python py coverage markdown types stubs".split(" "));

const wordsOf = (name: string) => name.split(/[-_.]/).filter((word) => word.length > 2 && !COMMON_WORDS.has(word));

function resemblesAny(name: string, declared: Iterable<string>): boolean {
  const words = wordsOf(name);
  return [...declared].some((other) => words.some((word) => other.replaceAll("-", "").includes(word)));
}

/** Judges what needs a package: its name in config, or a flag that it adds. */
export class Packages {
  private readonly supplies;
  private readonly workspaceDependencies = memoize(
    (workspace: ReadonlyMap<string, { name?: string; dependencies: string[] }>) => ({
      members: new Set([...workspace.values()].map(({ name }) => name)),
      dependencies: new Set([...workspace.values()].flatMap(({ dependencies }) => dependencies)),
    }),
  );

  constructor(private readonly project: Project) {
    this.supplies = groupBy(project.config.ofKind("supply"), ({ of, name }) => `${of} ${name}`);
  }

  async judgePackage(reference: Stated<PackageReference>): Promise<Verdict> {
    const { text, localName, orPath, candidates } = reference;
    const { inventory } = this.project;
    if (localName && ["", ".py", ".d.ts"].some((ending) => inventory.endingIn(localName + ending).length > 0))
      return undefined;
    const asPath = orPath
      ? judgePath(this.project, { ...reference, kind: "path", path: text, lookup: "import" })
      : null;
    if (asPath === undefined) return undefined;
    const [name] = candidates;
    const verdict = await this.judge(reference, name === text ? `${text} is` : `${text} needs ${name}, which is`);
    const looksLikePath =
      /\.\w+$/.test(text) || (text.includes("/") && inventory.has(childOf(folderOf(reference.file), name ?? "")));
    return verdict && asPath && looksLikePath ? asPath : verdict;
  }

  async judgeFlag(reference: Stated<FlagReference>): Promise<Verdict> {
    if (this.supplies.has(`flag ${reference.text}`)) return undefined;
    const verdict = await this.judge(reference, `${reference.text} needs ${reference.candidates[0]}, which is`);
    return verdict && "rule" in verdict && verdict.rule === "missing-package"
      ? { ...verdict, rule: "missing-flag" }
      : verdict;
  }

  private async declaredFor(ecosystem: Ecosystem, folder: string): Promise<Declared | undefined> {
    return (ecosystem === "npm" ? await this.project.npm() : await this.project.python())(folder);
  }

  private async judge(need: Need, lead: string): Promise<Verdict> {
    const { ecosystem, candidates, file } = need;
    const { bases, inventory, options, tree } = this.project;
    const [place] = bases.resolve(need, ".");
    if (place === undefined || !tree.folders.has(place)) return { gap: "its folder is not in the repository" };
    // A tool loads a plugin from where it runs, or from where its config lies.
    const folders = need.kind === "flag" || need.base.from === "root" ? [place] : [place, folderOf(file)];
    const scopes = await Promise.all(folders.map((folder) => this.declaredFor(ecosystem, folder)));
    const has = (name: string) =>
      scopes.some((scope) => scope?.names.has(name)) || options.installed?.includes(name) === true;
    const suppliers = (name: string) => this.supplies.get(`${ecosystem} ${name}`) ?? [];
    if (candidates.some((name) => has(name) || suppliers(name).some((supply) => supply.file === file)))
      return undefined;

    const declared = scopes.find((scope) => scope !== undefined);
    const host = need.kind === "flag" ? need.program : need.host;
    const isInstalled = (name: string) => has(name) || suppliers(name).length > 0;
    if (candidates.some((name) => comesWith(name).some(isInstalled))) return undefined;
    if (candidates.some(isInstalled)) return { gap: "a command elsewhere installs the package" };
    if (!declared) return { gap: "no manifest says what is installed" };
    if (!declared.complete) return { gap: "a manifest could not be read" };
    if (host && !isInstalled(host) && ![...declared.names].some((name) => name.startsWith(`${host}-`))) {
      return { gap: `${host} is not declared either, so it is installed some other way` };
    }
    const [name = ""] = candidates;
    const supplied = this.project.config.ofKind("supply").map((supply) => supply.name);
    if (need.kind === "package" && need.guessed && resemblesAny(name, [...declared.names, ...supplied])) {
      return { gap: "a declared distribution may hold it under another name" };
    }

    const indirect = (how: string): Verdict => ({
      rule: "indirect-package",
      message: `${lead} not declared${how}`,
      help: `declare ${name}, or remove ${need.text}`,
    });
    const workspace = ecosystem === "npm" ? (await this.project.npm())(place)?.workspace() : undefined;
    const around = workspace && this.workspaceDependencies(workspace);
    if (candidates.some((candidate) => around?.members.has(candidate))) return undefined;
    if (candidates.some((candidate) => around?.dependencies.has(candidate))) {
      const isStrict = [place, ...ancestorsOf(place)].some((folder) =>
        inventory.has(childOf(folder, "pnpm-workspace.yaml")),
      );
      return isStrict ? indirect(" here, only by another package of the workspace") : undefined;
    }
    const lockFile = await lockFileWith(tree, ecosystem, place, candidates);
    if (lockFile) return indirect(`; only ${lockFile} brings it in`);
    const similar = nearest(name, declared.names);
    const help = `remove ${need.text}, or declare ${name}${similar ? ` (${similar} is declared)` : ""}`;
    const verdict: Verdict = { rule: "missing-package", message: `${lead} not a declared dependency`, help };
    return need.kind === "package" && need.guessed && host ? softened(verdict) : verdict;
  }
}
