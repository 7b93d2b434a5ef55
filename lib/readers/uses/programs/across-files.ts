import { groupBy } from "../../../model/collections.js";
import { isTestSide } from "../../../model/path-roles.js";
import { folderOf, nameOf } from "../../../model/paths.js";
import type { Tree } from "../../../model/tree.js";
import { familyOf, type Family } from "../languages/index.js";
import { importResolver, type ImportResolver } from "../resolve/index.js";
import { readSources, type Sources } from "../sources.js";
import type { ForeignName, ProgramFact, Wrapper } from "./facts.js";
import { constantReader, wrapperCallReader } from "./readers.js";

type FactsByPath = Map<string, ProgramFact[]>;

/** A file is imported by its own name, or as an index by its folder's. Go and shell import no file by name. */
function wordsToReach(path: string, family: Family, { name }: Wrapper): string[] {
  if (family === "go" || family === "shell") return [name];
  const stem = nameOf(path).replace(/\.[^.]*$/, "");
  const module = /^(?:index|__init__|mod|lib|main)$/.test(stem) ? nameOf(folderOf(path)).replace(/^src$/, "") : stem;
  return name === "default" ? [module] : [module, name];
}

/** The project files that may define a name which `from` takes from elsewhere. */
function filesBehind(resolve: ImportResolver, from: string, family: Family, { module, path }: ForeignName) {
  if (family === "javascript" || family === "go") return resolve(from, family, module);
  if (family === "rust") return resolve(from, family, [module, ...path].filter(Boolean).join("::"));
  const owners = path.slice(0, -1).join(".");
  const dotted = owners === "" || module.endsWith(".") ? module + owners : `${module}.${owners}`;
  return [dotted, module].flatMap((name) => resolve(from, family, name));
}

/** The calls of functions that other files define as wrappers of a spawner. */
export async function callsThroughWrappers(tree: Tree, sources: Sources, facts: FactsByPath): Promise<FactsByPath> {
  const offered = [...facts].flatMap(([path, found]) => {
    const language = sources.get(path);
    return language
      ? found.flatMap((fact) => (fact.kind === "wrapper" ? { path, family: familyOf(language), fact } : []))
      : [];
  });
  const byFamily = groupBy(offered, ({ family }) => family);
  const folders = new Set(byFamily.get("go")?.map(({ path }) => folderOf(path)));
  const goExports = byFamily.get("go")?.some(({ fact }) => /^[A-Z]/.test(fact.name));
  const mayCall = [...sources].filter(
    ([path, language]) => language !== "go" || goExports || folders.has(folderOf(path)),
  );
  const calls = await readSources(tree, new Map(mayCall), (language) => {
    const wrappers = byFamily.get(familyOf(language))?.map(({ path, family, fact: { name, spawner } }) => ({
      name,
      spawner,
      words: wordsToReach(path, family, { name, spawner }),
    }));
    return wrappers && wrapperCallReader(language, wrappers);
  });

  const callers = new Map([...sources].filter(([path]) => calls.get(path)?.length));
  const resolve = await importResolver(tree, callers);
  const confirmed: FactsByPath = new Map();
  for (const [path, language] of callers) {
    const family = familyOf(language);
    const reaches = (fact: ProgramFact) => {
      const through = "through" in fact ? fact.through : undefined;
      const owner = through && byFamily.get(family)?.[through.wrapper]?.path;
      if (owner === undefined || !through) return false;
      return family === "shell"
        ? isTestSide(path) || !isTestSide(owner)
        : filesBehind(resolve, path, family, through).includes(owner);
    };
    confirmed.set(path, calls.get(path)?.filter(reaches) ?? []);
  }
  return confirmed;
}

/** Replaces each call of an imported constant by the programs that the constant names. */
export async function fillInConstants(tree: Tree, sources: Sources, facts: FactsByPath): Promise<void> {
  const constantOf = (fact: ProgramFact) => (fact.kind === "computed" ? fact.constant : undefined);
  const users = new Map([...sources].filter(([path]) => facts.get(path)?.some(constantOf)));
  const resolve = await importResolver(tree, users);
  const requests = [...users].flatMap(([path, language]) =>
    (facts.get(path) ?? []).flatMap((fact) => {
      const constant = constantOf(fact);
      if (!constant || constant.path.includes("()")) return [];
      // In Python and Rust the path may start with further modules.
      const names = [...new Set([constant.path.join("."), constant.path.at(-1) ?? ""])];
      return { path, fact, names, files: filesBehind(resolve, path, familyOf(language), constant) };
    }),
  );
  const asked = requests.filter(({ files }) => files.length > 0);
  const holders = new Set(asked.flatMap(({ files }) => files));
  const names = [...new Set(asked.flatMap((request) => request.names))].sort();
  const constants = await readSources(tree, new Map([...sources].filter(([path]) => holders.has(path))), (language) =>
    language === "shell" ? undefined : constantReader(language, names),
  );
  for (const [path, group] of groupBy(asked, (request) => request.path)) {
    const filled = new Map(
      group.map(({ fact, names, files }) => {
        const values = files.flatMap((file) => constants.get(file) ?? []).filter(({ name }) => names.includes(name));
        return [fact, values.map(({ program }) => program)];
      }),
    );
    const fill = (fact: ProgramFact): ProgramFact[] => {
      const programs = filled.get(fact) ?? [];
      if (fact.kind !== "computed" || programs.length === 0) return [fact];
      return programs.map((program) => ({ kind: "run", program, line: fact.line, column: fact.column }));
    };
    facts.set(path, facts.get(path)?.flatMap(fill) ?? []);
  }
}
