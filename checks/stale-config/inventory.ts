import { groupBy, lazy } from "../../lib/model/collections.js";
import { pathGuesser } from "../../lib/model/nearest.js";
import { ancestorsOf, nameOf } from "../../lib/model/paths.js";
import type { Tree } from "../../lib/model/tree.js";
import type { Verdict } from "./verdict.js";

/** Tools make these, whether or not the project's own .gitignore says so. */
const ALWAYS_MADE = /(?:^|\/)(?:node_modules|\.git|\.?venv|\.tox|\.nox|__pycache__)(?:\/|$)/;
const USUALLY_MADE = /^(?:dist|build|out|target|coverage|_site|_build|\.next|\.nuxt|\.svelte-kit|\.astro)$/;

/** What the tree has, and what it would have after a build. */
export class Inventory {
  private readonly sorted = lazy(() => [...this.tree.files.keys()].sort());
  private readonly byName = lazy(() => groupBy([...this.tree.files.keys(), ...this.tree.folders], nameOf));
  private readonly guessers = lazy(() => [pathGuesser(this.tree.files.keys()), pathGuesser(this.tree.folders)]);

  constructor(
    readonly tree: Tree,
    private readonly isIgnored: (path: string) => boolean,
    private readonly outputs: ReadonlySet<string>,
  ) {}

  has(path: string): boolean {
    return this.tree.files.has(path) || this.tree.folders.has(path);
  }

  /** `mkdir src` does not make all that is missing below a tracked src. */
  isGenerated(path: string): boolean {
    const isWritten = (place: string) => this.outputs.has(place) && !this.has(place);
    return (
      path !== "" && (ALWAYS_MADE.test(path) || [path, ...ancestorsOf(path)].some(isWritten) || this.isIgnored(path))
    );
  }

  /** Why it cannot be told whether something is at a path that the tree lacks. */
  obstacle(path: string): Verdict {
    for (const place of [path, ...ancestorsOf(path)]) {
      const kind = this.tree.files.get(place)?.kind;
      if (kind && kind !== "file") return { gap: `it leads through a ${kind}` };
      if (!this.has(place) && USUALLY_MADE.test(nameOf(place))) return { gap: "it looks like a build's output" };
    }
    return undefined;
  }

  /** Whether a tracked path that starts with `prefix` passes a test, which is given the rest of it. */
  someStartingWith(prefix: string, test: (rest: string) => boolean): boolean {
    const paths = this.sorted();
    let [low, high] = [0, paths.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((paths[middle] ?? "") < prefix) low = middle + 1;
      else high = middle;
    }
    for (let path; (path = paths[low++])?.startsWith(prefix);) if (test(path.slice(prefix.length))) return true;
    return false;
  }

  /** The tracked files and folders whose last segments are `tail`. */
  endingIn(tail: string): string[] {
    return (this.byName().get(nameOf(tail)) ?? []).filter((path) => path === tail || path.endsWith(`/${tail}`));
  }

  /** Where a missing file or folder may have gone. */
  guess(missing: string): string | undefined {
    const [amongFiles, amongFolders] = this.guessers();
    return nameOf(missing).includes(".") ? amongFiles?.(missing) : (amongFolders?.(missing) ?? amongFiles?.(missing));
  }
}
