import { groupBy, memoize } from "../../model/collections.js";
import { ancestorsOf, childOf, folderOf, nameOf } from "../../model/paths.js";
import type { Reader } from "../../model/reader.js";
import type { Tree } from "../../model/tree.js";

export interface NpmManifest {
  name?: string;
  /** Of every kind: dev, peer and optional too. */
  dependencies: string[];
  scripts: string[];
  /** The programs that it installs. */
  bins: string[];
  hasWorkspaces: boolean;
  /** It is never published. */
  isPrivate: boolean;
}

export interface NpmScope {
  /** The folder of the nearest package.json. */
  folder: string;
  /** That manifest; undefined if it could not be read. */
  manifest: NpmManifest | undefined;
  /** What it and the manifests above it depend on, with their own names. */
  names: ReadonlySet<string>;
  /** The programs that those manifests install themselves. */
  bins: ReadonlySet<string>;
  /** Whether all those manifests could be read. */
  complete: boolean;
  /** Every manifest of the workspace around it, by folder. Empty outside a workspace. */
  workspace(): ReadonlyMap<string, NpmManifest>;
}

const DEPENDENCY_KEYS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const keysOf = (value: unknown) => (isRecord(value) ? Object.keys(value) : []);

function readManifest(text: string): NpmManifest[] {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return [];
  }
  if (!isRecord(json)) return [];
  const name = typeof json.name === "string" ? json.name : undefined;
  return [
    {
      name,
      dependencies: DEPENDENCY_KEYS.flatMap((key) => keysOf(json[key])),
      scripts: keysOf(json.scripts),
      bins: typeof json.bin === "string" && name ? [nameOf(name)] : keysOf(json.bin),
      hasWorkspaces: "workspaces" in json,
      isPrivate: json.private === true || !name,
    },
  ];
}

const manifestReader: Reader<NpmManifest> = { id: "npm-manifest", load: () => Promise.resolve(readManifest) };

/** What is declared for a folder. Undefined where no package.json lies in it or above it. */
export async function npmPackages(tree: Tree): Promise<(folder: string) => NpmScope | undefined> {
  const paths = tree.paths.filter((path) => path === "package.json" || path.endsWith("/package.json"));
  const facts = await tree.read(manifestReader, paths);
  const manifestIn = (folder: string) => facts.get(childOf(folder, "package.json"))?.[0];
  const holds = (folder: string, name: string) => tree.files.has(childOf(folder, name));
  const rootOf = (folder: string) =>
    [folder, ...ancestorsOf(folder)].find(
      (above) => manifestIn(above)?.hasWorkspaces || holds(above, "pnpm-workspace.yaml") || holds(above, "lerna.json"),
    );
  let foldersByRoot: Map<string | undefined, string[]> | undefined;
  const workspaceAt = memoize((root: string | undefined) => {
    const folders = root === undefined ? [] : (foldersByRoot ??= groupBy(paths.map(folderOf), rootOf)).get(root);
    return new Map(
      folders?.flatMap(
        (folder) => facts.get(childOf(folder, "package.json"))?.map((found) => [folder, found] as const) ?? [],
      ),
    );
  });

  const scopeOf = memoize((folder: string): NpmScope | undefined => {
    const outer = folder === "" ? undefined : scopeOf(folderOf(folder));
    if (!holds(folder, "package.json")) return outer;
    const manifest = manifestIn(folder);
    const { name, dependencies = [], bins = [] } = manifest ?? {};
    return {
      folder,
      manifest,
      names: new Set([...(outer?.names ?? []), ...dependencies, ...(name ? [name] : [])]),
      bins: new Set([...(outer?.bins ?? []), ...bins]),
      complete: manifest !== undefined && outer?.complete !== false,
      workspace: () => workspaceAt(rootOf(folder)),
    };
  });
  return scopeOf;
}
