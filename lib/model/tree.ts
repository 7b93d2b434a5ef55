import { ancestorsOf } from "./paths.js";
import type { Reader } from "./reader.js";

export interface Entry {
  kind: "file" | "symlink" | "submodule";
  executable: boolean;
  /** The bytes that git stores, so for a file in LFS its pointer's. It is looked up on first use, and is 0 for a submodule or an object that the clone lacks. */
  readonly size: number;
}

/** One state of a repository: the disk, the index or a commit. Paths are relative to the root, with `/`. */
export interface Tree {
  /** All that is tracked, including what `exclude` keeps from being read. */
  files: ReadonlyMap<string, Entry>;
  /** Every folder that holds a tracked path. The root is `""`. */
  folders: ReadonlySet<string>;
  /** The regular files that may be read, sorted. */
  paths: readonly string[];
  /**
   * The facts of each path, in the order asked. A symlink's text is its target. A path that is untracked, excluded,
   * unreadable or past a limit is left out, so absent means unknown; the engine reports the last two itself.
   */
  read<Fact>(reader: Reader<Fact>, paths: Iterable<string>): Promise<Map<string, Fact[]>>;
  /** A file's text with credentials masked, or a symlink's target. Never cached: for a few small files only. */
  text(path: string): Promise<string | undefined>;
  /**
   * Builds a model once for this tree, however many checks ask; what it reads counts for each of them. `build` is
   * the model's identity, so it must be a function of a module's top level.
   */
  shared<Model>(build: (tree: Tree) => Model): Model;
}

/** The highest folder on the way to a path that the tree lacks. */
export const absentFolderOf = ({ folders }: Tree, path: string): string | undefined =>
  ancestorsOf(path).findLast((folder) => !folders.has(folder));
