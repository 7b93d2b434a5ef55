// What suggests that a site's build adds a file that the tree lacks.
import { memoize } from "../../lib/model/collections.js";
import { isMakefile } from "../../lib/model/file-kinds.js";
import { ancestorsOf, folderOf, isWithin, nameOf } from "../../lib/model/paths.js";
import type { Tree } from "../../lib/model/tree.js";
import { configOf } from "../../lib/project/config/index.js";
import { madeFilesOf } from "../../lib/project/made-files.js";
import type { Docs } from "../../lib/project/sites/docs.js";
import { below } from "../../lib/project/sites/urls.js";
import { wordReader } from "../../lib/readers/matches.js";

/** Where sites mount what another generator makes. */
const API_DOCS =
  /(?:^|\/)(?:api(?:-?docs?)?|(?:java|type|js|rust|k|r)docs?|doxygen|dokka|storybook|coverage)\/(?:.*\.html)?$/i;
const REFERENCE_FOLDER = /(?:^|\/)(?:reference|api|cli|commands|man)$/i;
const BUILD_FILE =
  /^\.github\/workflows\/|\.sh$|(?:^|\/)(?:(?:package|project)\.json|[Jj]ustfile|Taskfile\.ya?ml|tox\.ini|noxfile\.py|netlify\.toml)$/;

/** As `graph` is for `/graph` and `../graph/index.html`. */
const firstFolderOf = (path: string) => /^(?:\.{0,2}\/)*([\w-]{3,60})(?:\/|$)/.exec(path)?.[1] ?? "";
const inPaths = (folder: string) => [`/${folder}`, `${folder}/`];

/** For each of some links, a build's file that names its first folder, where the tree has nothing of that name. */
async function folderBuilders(tree: Tree, paths: readonly string[]): Promise<(path: string) => string | undefined> {
  const tracked = new Set([...tree.folders, ...tree.paths].map((path) => nameOf(path).split(".")[0]));
  const folders = [...new Set(paths.map(firstFolderOf))].filter((folder) => folder !== "" && !tracked.has(folder));
  const files = folders.length > 0 ? tree.paths.filter((path) => isMakefile(path) || BUILD_FILE.test(path)) : [];
  const named = [...(await tree.read(wordReader(folders.sort().flatMap(inPaths)), files))];
  return (path) => named.find(([, found]) => inPaths(firstFolderOf(path)).some((one) => found.includes(one)))?.[0];
}

/** `paths` are those of the links that will be asked about. */
export async function builtDoubts(
  tree: Tree,
  docs: Docs,
  paths: readonly string[],
): Promise<(path: string, candidates: string[]) => string | undefined> {
  const outputs = (await configOf(tree))?.outputs;
  const madeDoubt = await madeFilesOf(tree);
  const builderOf = await folderBuilders(tree, paths);
  const isUnfilled = memoize(
    (folder: string) =>
      REFERENCE_FOLDER.test(folder) &&
      tree.folders.has(folder) &&
      docs.pages.every((page) => !isWithin(folder, page) || /^(?:_?index|readme)\./i.test(below(folder, page))),
  );
  return (path, candidates) => {
    const absent = candidates.flatMap((one) => [one, ...ancestorsOf(one)]).filter((one) => !tree.folders.has(one));
    const written = absent.find((one) => outputs?.has(one));
    if (written !== undefined) return `a command writes ${written}`;
    const isInAbsentFolder = candidates.some((one) => !tree.folders.has(folderOf(one)));
    if (API_DOCS.test(path) && isInAbsentFolder) return "another tool may generate its folder";
    const unfilled = candidates.map(folderOf).find(isUnfilled);
    if (unfilled !== undefined) return `${unfilled} holds only an index, so the build may fill it`;
    const builder = builderOf(path);
    return candidates.map(madeDoubt).find(Boolean) ?? (builder && `${builder} names its folder, and may make it`);
  };
}
