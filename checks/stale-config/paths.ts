import { childOf, folderOf, nameOf } from "../../lib/model/paths.js";
import type { Lookup, PathReference } from "../../lib/model/references.js";
import type { Inventory } from "./inventory.js";
import type { Project } from "./project.js";
import { mildest, type Stated, type Verdict } from "./verdict.js";

const NODE_EXTENSIONS = "js cjs mjs jsx ts cts mts tsx d.ts json node".split(" ");

const withExtensions = (path: string) => NODE_EXTENSIONS.map((extension) => `${path}.${extension}`);

/** The other names under which each tool finds a path. */
const SPELLINGS: Record<Lookup, (path: string) => string[]> = {
  node: withExtensions,
  // TypeScript sources are imported by the name of what they compile to.
  import: (path) => [
    ...withExtensions(path),
    ...["ts", "tsx", "d.ts"].map((ts) =>
      path.replace(/\.([cm]?)jsx?$/, (_, kind: string) => `.${ts.replace("ts", `${kind}ts`)}`),
    ),
  ],
  tsconfig: (path) => [`${path}.json`],
  python: (path) => ["py", "pyi", "pyx"].map((extension) => `${path}.${extension}`),
};

export function whereItWent(inventory: Inventory, missing: string): string | undefined {
  const guess = inventory.guess(missing);
  return guess && `did it become ${guess}?`;
}

function judgeHolding(inventory: Inventory, folder: string, names: string[]): Verdict {
  const paths = names.map((name) => childOf(folder, name));
  if (!inventory.tree.folders.has(folder) || paths.some((path) => inventory.has(path) || inventory.isGenerated(path)))
    return undefined;
  return { rule: "missing-path", message: `${folder || "the root folder"} has no ${names[0]}` };
}

/** A Python module may lie in any source folder, or be compiled. */
function isModuleElsewhere({ inventory }: Project, spellings: string[]): boolean {
  return spellings.some((spelling) => inventory.endingIn(spelling).length > 0);
}

function judgePlace(project: Project, reference: Stated<PathReference>, path: string): Verdict {
  const { inventory } = project;
  if (inventory.has(path)) return reference.holding && judgeHolding(inventory, path, reference.holding);
  const others = reference.lookup ? SPELLINGS[reference.lookup](path) : [];
  if (others.some((other) => inventory.has(other))) return undefined;
  // Only the likeliest spelling counts, or an ignored `*.d.ts` would excuse every name.
  const generated = nameOf(path).includes(".") ? [path] : [path, ...others.slice(0, 1)];
  if (generated.some((spelling) => inventory.isGenerated(spelling))) return undefined;
  if (reference.needsFolder && (!reference.path.replace(/^\.\//, "").includes("/") || !inventory.has(folderOf(path)))) {
    return { gap: "it may be an example or a build's output" };
  }
  return (
    inventory.obstacle(path) ?? {
      rule: "missing-path",
      message: `${path} does not exist`,
      help: whereItWent(inventory, path),
    }
  );
}

export function judgePath(project: Project, reference: Stated<PathReference>): Verdict {
  const { bases, inventory } = project;
  const { path, lookup } = reference;
  if (lookup === "python" && isModuleElsewhere(project, [path, ...SPELLINGS.python(path)])) return undefined;
  const places = bases.resolve(reference, path);
  if (!reference.holding && places.some((place) => inventory.has(place))) return undefined;
  return mildest(places.map((place) => judgePlace(project, reference, place)));
}
