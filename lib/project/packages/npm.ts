import { groupBy, memoize } from "../../model/collections.js";
import { ancestorsOf, childOf, folderOf, nameOf } from "../../model/paths.js";
import type { Tree } from "../../model/tree.js";
import { NPM_MANIFEST_READERS, type NpmManifest } from "../../readers/packages/npm-manifest.js";

export type { NpmManifest };

interface ManifestFile {
  path: string;
  /** Undefined if it could not be read. */
  manifest: NpmManifest | undefined;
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

async function readManifests(tree: Tree): Promise<Map<string, ManifestFile>> {
  const manifests = new Map<string, ManifestFile>();
  const found = [...tree.files.keys()].filter((path) => path.includes("package."));
  for (const [name, reader] of Object.entries(NPM_MANIFEST_READERS)) {
    const paths = found.filter((path) => nameOf(path) === name && !manifests.has(folderOf(path)));
    const facts = paths.length > 0 ? await tree.read(reader, paths) : undefined;
    for (const path of paths) manifests.set(folderOf(path), { path, manifest: facts?.get(path)?.[0] });
  }
  return manifests;
}

/** Each package.json of the tree, by its folder. */
export const npmManifests = (tree: Tree): Promise<ReadonlyMap<string, ManifestFile>> => tree.shared(readManifests);

async function buildScopes(tree: Tree): Promise<(folder: string) => NpmScope | undefined> {
  const manifests = await npmManifests(tree);
  const manifestIn = (folder: string) => manifests.get(folder)?.manifest;
  const holds = (folder: string, name: string) => tree.files.has(childOf(folder, name));
  const rootOf = (folder: string) =>
    [folder, ...ancestorsOf(folder)].find(
      (above) => manifestIn(above)?.hasWorkspaces || holds(above, "pnpm-workspace.yaml") || holds(above, "lerna.json"),
    );
  let foldersByRoot: Map<string | undefined, string[]> | undefined;
  const workspaceAt = memoize((root: string | undefined) => {
    const folders = root === undefined ? [] : (foldersByRoot ??= groupBy(manifests.keys(), rootOf)).get(root);
    return new Map(
      folders?.flatMap((folder) => {
        const manifest = manifestIn(folder);
        return manifest ? [[folder, manifest] as const] : [];
      }),
    );
  });

  const scopeOf = memoize((folder: string): NpmScope | undefined => {
    const outer = folder === "" ? undefined : scopeOf(folderOf(folder));
    if (!manifests.has(folder)) return outer;
    const manifest = manifestIn(folder);
    const { name, dependencies = [], programs = [] } = manifest ?? {};
    return {
      folder,
      manifest,
      names: new Set([...(outer?.names ?? []), ...dependencies, ...(name ? [name] : [])]),
      bins: new Set([...(outer?.bins ?? []), ...programs]),
      complete: manifest !== undefined && outer?.complete !== false,
      workspace: () => workspaceAt(rootOf(folder)),
    };
  });
  return scopeOf;
}

/** What is declared for a folder. Undefined where no package.json lies in it or above it. */
export const npmPackages = (tree: Tree): Promise<(folder: string) => NpmScope | undefined> => tree.shared(buildScopes);

/** The nearest folder, from this one up, that holds a pnpm workspace. */
export const pnpmRootOf = (tree: Tree, folder: string): string | undefined =>
  [folder, ...ancestorsOf(folder)].find((above) => tree.files.has(childOf(above, "pnpm-workspace.yaml")));
