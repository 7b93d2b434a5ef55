import type { Context } from "../../lib/model/check.js";
import { lazy } from "../../lib/model/collections.js";
import { globMatcher } from "../../lib/model/glob.js";
import type { Tree } from "../../lib/model/tree.js";
import type { Config } from "../../lib/project/config/index.js";
import { gitignoreOf } from "../../lib/project/gitignore.js";
import { npmPackages } from "../../lib/project/packages/npm.js";
import { pythonPackages } from "../../lib/project/packages/python.js";
import { Inventory } from "./inventory.js";
import type { Options } from "./options.js";

/** All that the resolvers know of the tree. */
export async function openProject(tree: Tree, config: Config, options: Options, context: Context) {
  const { facts, bases, readers, outputs } = config;
  const isListed = globMatcher(options.generated ?? []);
  return {
    tree,
    facts,
    bases,
    readers,
    options,
    context,
    inventory: new Inventory(tree, await gitignoreOf(tree), (path) => outputs.has(path) || isListed(path)),
    npm: lazy(() => npmPackages(tree)),
    python: lazy(() => pythonPackages(tree)),
  };
}

export type Project = Awaited<ReturnType<typeof openProject>>;
