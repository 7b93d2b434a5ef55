import { isSourceCode, isTestSide, isVendored } from "../model/file-kinds.js";
import { ancestorsOf, childOf, folderOf, nameOf } from "../model/paths.js";
import type { Tree } from "../model/tree.js";
import { filledFolderReader, writtenPathReader } from "../readers/files/written.js";

const words = (list: string) => new RegExp(`(?:^|[-_.])(?:${list.replaceAll(" ", "|")})(?:[-_.]|$)`, "i");

const MADE_FILE = words("generated autogen te?mp");
const MADE_FOLDER = words(
  "generated autogen gen te?mp cache clone checkout downloads? deps external upstream outputs? artifacts? results _build _site",
);

async function readMadeFiles(tree: Tree): Promise<(path: string) => string | undefined> {
  const isProgram = (path: string) =>
    (isSourceCode(path) || path.startsWith(".github/workflows/")) && !isTestSide(path) && !isVendored(path);
  const programs = tree.paths.filter(isProgram);
  const filling = [...(await tree.read(filledFolderReader, programs))];
  const fillers = new Map(filling.flatMap(([program, folders]) => folders.map((folder) => [folder, program] as const)));
  const writers = new Map<string, string>();
  // A program may run in any folder above it.
  for (const [program, paths] of await tree.read(writtenPathReader, programs))
    for (const path of paths) for (const folder of ancestorsOf(program)) writers.set(childOf(folder, path), program);
  return (path) => {
    const folder = folderOf(path);
    const writer = writers.get(path) ?? (tree.folders.has(folder) ? undefined : fillers.get(nameOf(folder)));
    if (writer !== undefined) return `${writer} may write it`;
    const isMade = (above: string) => !tree.folders.has(above) && MADE_FOLDER.test(nameOf(above));
    const named = MADE_FILE.test(nameOf(path)) ? path : ancestorsOf(path).find(isMade);
    return named && `the name ${nameOf(named)} suggests that it is made, not tracked`;
  };
}

/** Why a path that the tree lacks may be made before it is needed. It reads all the code, so ask only for a miss. */
export const madeFilesOf = (tree: Tree): Promise<(path: string) => string | undefined> => tree.shared(readMadeFiles);
