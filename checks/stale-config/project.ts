import { lazy } from "../../lib/model/collections.js";
import { globMatcher } from "../../lib/model/glob.js";
import type { Tree } from "../../lib/model/tree.js";
import { ignoredPaths } from "../../lib/readers/gitignore.js";
import { npmPackages } from "../../lib/readers/packages/npm.js";
import { pythonPackages } from "../../lib/readers/packages/python.js";
import { Bases } from "./bases.js";
import type { ConfigFiles } from "./config-files.js";
import { Inventory } from "./inventory.js";
import type { Options } from "./options.js";

/** All that the resolvers know of the tree. */
export async function openProject(tree: Tree, config: ConfigFiles, options: Options) {
  const bases = new Bases(tree, config);
  const [isIgnored, isListed] = [await ignoredPaths(tree), globMatcher(options.generated ?? [])];
  const outputs = new Set(config.ofKind("output").flatMap((output) => bases.resolve(output, output.path)));
  return {
    tree,
    config,
    options,
    bases,
    inventory: new Inventory(tree, (path) => isListed(path) || isIgnored(path), outputs),
    npm: lazy(() => npmPackages(tree)),
    python: lazy(() => pythonPackages(tree)),
  };
}

export type Project = Awaited<ReturnType<typeof openProject>>;
