import { globMatcher } from "../../lib/model/glob.js";
import { isWithin } from "../../lib/model/paths.js";
import type { Tree } from "../../lib/model/tree.js";

/** One item of `used_by`: the files that it stands for, a path that is gone, or neither for free text. */
export interface Users {
  files: string[];
  gone?: string;
}

const HAS_EXTENSION = /\.[a-z][a-z0-9]{0,7}$/;
/** Prose that looks like a path: `Node.js`, `CI/CD`, `n/a`, an address, a place outside the tree. */
const PROSE = /^(?:[A-Z][a-z]+\.js|[A-Z]+\/[A-Z]+|n\/a|and\/or)$|:\/\/|^[~$]|^\/(?:usr|etc|opt|var)\//;

function filesAt(tree: Tree, path: string): string[] {
  if (tree.files.has(path)) return [path];
  const all = [...tree.files.keys()];
  if (tree.folders.has(path)) return all.filter((file) => isWithin(path, file));
  if (/[*?{]/.test(path)) return all.filter(globMatcher([path]));
  return all.filter((file) => tree.files.get(file)?.kind !== "file" && isWithin(file, path));
}

export function usersOf(tree: Tree, item: string): Users {
  const normal = (path: string) => path.replaceAll("\\", "/").replace(/^\.?\/|\/$|^\.$/g, "");
  // Words may follow a path, as in `cli/tool backup`, and so may a line, a function or an anchor.
  const [word = ""] = item.split(/\s/, 1);
  const written = word.replace(/[:#].*|[,;]$/, "");
  for (const path of new Set([item, word, written].filter(Boolean).map(normal))) {
    const files = filesAt(tree, path);
    if (files.length > 0) return { files };
  }
  const path = normal(written);
  const [top = "", below] = path.split("/");
  const isAlone = word === item;
  const isPath = isAlone
    ? /[/\\]/.test(written) || HAS_EXTENSION.test(path) || /^(?:Docker|Make|Container|Just)file$/.test(path)
    : below !== undefined && (tree.folders.has(top) || HAS_EXTENSION.test(path));
  return isPath && !PROSE.test(word) ? { files: [], gone: path } : { files: [] };
}
