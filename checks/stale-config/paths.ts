import { childOf, folderOf, nameOf } from "../../lib/model/paths.js";
import type { Lookup, PathReference } from "../../lib/model/references.js";
import type { Stated } from "./facts.js";
import type { Inventory } from "./inventory.js";
import type { Project } from "./project.js";
import { mildest, type Verdict } from "./verdict.js";

const NODE_EXTENSIONS = "js cjs mjs jsx ts cts mts tsx d.ts json node".split(" ");

const withExtensions = (path: string) => NODE_EXTENSIONS.map((extension) => `${path}.${extension}`);

/** TypeScript sources are imported by the name of what they compile to. */
const sourcesOf = (path: string) =>
  [".$1ts", ".tsx", ".d.$1ts"].map((source) => path.replace(/\.([cm]?)jsx?$/, source));

/** The other names under which each tool finds a path. */
const SPELLINGS: Record<Lookup, (path: string) => string[]> = {
  node: withExtensions,
  import: (path) => [...withExtensions(path), ...sourcesOf(path)],
  tsconfig: (path) => [`${path}.json`],
  python: (path) => [`${path}.py`],
  rust: (path) => [`${path}.rs`],
};

export function whereItWent(inventory: Inventory, missing: string): string | undefined {
  const guess = inventory.guess(missing);
  return guess && `did it become ${guess}?`;
}

function judgeHolding(inventory: Inventory, folder: string, names: string[]): Verdict {
  const isThere = (path: string) => inventory.has(path) || inventory.isGenerated(path);
  if (!inventory.tree.folders.has(folder) || names.some((name) => isThere(childOf(folder, name)))) return undefined;
  return {
    rule: "missing-path",
    message: `${folder || "the root folder"} has no ${names[0]}`,
    help: `name the folder that has the ${names[0]} now, or remove the entry`,
  };
}

function judgePlace({ inventory, context }: Project, reference: Stated<PathReference>, path: string): Verdict {
  const { holding, lookup, needsFolder } = reference;
  if (inventory.has(path)) return holding && judgeHolding(inventory, path, holding);
  const others = lookup ? SPELLINGS[lookup](path) : [];
  if (others.some((other) => inventory.has(other))) return undefined;
  // Only the likeliest spelling counts, or an ignored `*.d.ts` would excuse every name.
  const likeliest = nameOf(path).includes(".") ? [path] : [path, ...others.slice(0, 1)];
  if (likeliest.some((spelling) => inventory.isGenerated(spelling))) return undefined;
  if (needsFolder && (!reference.path.replace(/^\.\//, "").includes("/") || !inventory.has(folderOf(path)))) {
    return { gap: `${reference.text} may be an example or a build's output` };
  }
  const help = context.isOnDisk(path)
    ? "it is on disk but not tracked: add it to git, or to .gitignore if it is generated"
    : whereItWent(inventory, path);
  return (
    inventory.obstacle(path) ?? {
      rule: "missing-path",
      message: `${path} does not exist`,
      help,
      severity: inventory.accidentAbove(path) ? "warning" : undefined,
    }
  );
}

/** A Python module may lie in any source folder. */
function judgeModule(project: Project, reference: Stated<PathReference>): Verdict {
  const { bases, inventory } = project;
  const { path, needsFolder } = reference;
  if (inventory.hasPythonModule(path)) return undefined;
  const [top = ""] = path.split("/");
  // `python -m pip` is none of the project's business.
  if (
    needsFolder &&
    !(top !== path && inventory.endingIn(`${top}/__init__.py`).length > 0 && inventory.hasPythonModule(top))
  )
    return undefined;
  if (nameOf(path).startsWith("_") && !path.endsWith("__")) return { gap: "it may be a compiled module" };
  const places = [path, `src/${path}`].flatMap((place) => bases.resolve(reference, place));
  const verdict = mildest(places.map((place) => judgePlace(project, { ...reference, needsFolder: false }, place)));
  if (!verdict || "gap" in verdict) return verdict;
  return {
    ...verdict,
    message: `there is no module ${path.replaceAll("/", ".")}`,
    help: whereItWent(inventory, `${places[0]}.py`),
  };
}

export function judgePath(project: Project, reference: Stated<PathReference>): Verdict {
  if (reference.lookup === "python") return judgeModule(project, reference);
  const places = project.bases.resolve(reference, reference.path);
  if (!reference.holding && places.some((place) => project.inventory.has(place))) return undefined;
  return mildest(places.map((place) => judgePlace(project, reference, place)));
}
