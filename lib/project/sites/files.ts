import { lazy } from "../../model/collections.js";
import { isMarkdown } from "../../model/file-kinds.js";
import { ancestorsOf, folderOf, isWithin, resolvePath } from "../../model/paths.js";
import type { Tree } from "../../model/tree.js";
import { symlinkReader } from "../../readers/symlink.js";
import type { Target } from "./target.js";

const MOST_SYMLINK_HOPS = 16;

/** The tracked tree as a link sees it: through symlinks, and with exact case. */
export class Files {
  private readonly destinations = lazy(() =>
    [...this.symlinks.keys()].flatMap((link): [string, string][] => {
      const target = this.at(link);
      return "found" in target && target.found !== "" ? [[link, target.found]] : [];
    }),
  );

  private constructor(
    private readonly tree: Tree,
    private readonly symlinks: ReadonlyMap<string, string[]>,
  ) {}

  static async of(tree: Tree): Promise<Files> {
    const symlinks: string[] = [];
    tree.files.forEach(({ kind }, path) => {
      if (kind === "symlink") symlinks.push(path);
    });
    return new Files(tree, await tree.read(symlinkReader, symlinks));
  }

  symlinkedPages(): string[] {
    return [...this.symlinks.keys()].filter(isMarkdown);
  }

  /** The other paths at which a symlink, to a file or to a folder above it, shows that file. */
  aliasesOf(file: string): string[] {
    return this.destinations().flatMap(([link, to]) => (isWithin(to, file) ? link + file.slice(to.length) : []));
  }

  /** A file or a folder. */
  at(path: string): Target {
    const { files, folders } = this.tree;
    for (let hops = 0; hops < MOST_SYMLINK_HOPS; hops++) {
      if (folders.has(path)) return { found: path };
      const entry = [path, ...ancestorsOf(path)].find((part) => files.has(part));
      if (entry === undefined) return { missing: [path] };
      const kind = files.get(entry)?.kind;
      if (kind !== "symlink") {
        if (entry === path) return { found: path };
        return kind === "submodule" ? { unknown: "it leads into a submodule" } : { missing: [path] };
      }
      const destination = this.symlinks.get(entry)?.[0];
      if (destination === undefined) return { unknown: "it leads through a symlink that is not read" };
      const next = resolvePath(folderOf(entry), destination + path.slice(entry.length));
      if (next === undefined || destination.startsWith("/")) return { unknown: "a symlink leads out of the tree" };
      path = next;
    }
    return { missing: [path] };
  }

  /** The first of `paths` that is a file. */
  first(paths: readonly (string | undefined)[]): Target {
    const missing = [];
    let unknown: Target | undefined;
    for (const path of paths) {
      if (path === undefined) continue;
      const target = this.at(path);
      if ("found" in target && !this.tree.folders.has(target.found)) return target;
      if ("unknown" in target) unknown ??= target;
      if ("missing" in target) missing.push(...target.missing);
    }
    return unknown ?? { missing };
  }
}
