import { isMarkdown, isSourceCode, isTestSide, isVendored } from "../model/file-kinds.js";
import { ancestorsOf, folderOf, nameOf, resolvePath } from "../model/paths.js";
import type { Tree } from "../model/tree.js";
import { pageNameReader, writtenReader, type Written } from "../readers/files/written.js";

const words = (list: string) => new RegExp(`(?:^|[-_.])(?:${list.replaceAll(" ", "|")})(?:[-_.]|$)`, "i");

const MADE_FILE = words("generated autogen te?mp");
const MADE_FOLDER = words(
  "generated autogen gen te?mp cache clone checkout downloads? deps external upstream outputs? artifacts? results _build _site",
);

const BUILD_SCRIPT = /^(?:(?:docs?|(?:web)?site|tools)\/)?[^/]+$|(?:^|\/)(?:scripts?|hack|\.vitepress)\//;
/** Operator SDK writes these. */
const MADE_BY_TOOL = /^(?:bundle|catalog)\.Dockerfile$/;

type Naming = readonly [name: string, program: string];

/** The program that names each place. A program may run in any folder above it. */
function placesOf(namings: Naming[]): Map<string | undefined, string> {
  return new Map(
    namings.flatMap(([path, program]) =>
      ancestorsOf(program).map((folder) => [resolvePath(folder, path), program] as const),
    ),
  );
}

async function readMadeFiles(tree: Tree): Promise<(path: string) => string | undefined> {
  const isProgram = (path: string) =>
    (isSourceCode(path) || path.startsWith(".github/workflows/")) && !isTestSide(path) && !isVendored(path);
  const programs = tree.paths.filter(isProgram);
  const written = [...(await tree.read(writtenReader, programs))];
  const namings = (kind: Written["kind"]) =>
    written.flatMap(([program, facts]) =>
      facts.filter((fact) => fact.kind === kind).map(({ name }): Naming => [name, program]),
    );
  const [writers, makers, fillers] = [
    placesOf(namings("file")),
    placesOf(namings("folder")),
    new Map(namings("filled")),
  ];
  const namers = [
    ...(await tree.read(
      pageNameReader,
      programs.filter((path) => BUILD_SCRIPT.test(path)),
    )),
  ];
  const namerOf = (page: string) =>
    namers.find(([, names]) => names.includes(nameOf(page).replace(/\.mdx?$/, "")))?.[0];
  return (path) => {
    const absent = ancestorsOf(path).filter((folder) => !tree.folders.has(folder));
    const writer =
      writers.get(path) ??
      (isMarkdown(path) ? namerOf(path) : undefined) ??
      absent.map((folder) => makers.get(folder)).find(Boolean) ??
      (absent.includes(folderOf(path)) ? fillers.get(nameOf(folderOf(path))) : undefined);
    if (writer !== undefined) return `${writer} may write it`;
    const isMade = MADE_FILE.test(nameOf(path)) || MADE_BY_TOOL.test(nameOf(path));
    const named = isMade ? path : absent.find((folder) => MADE_FOLDER.test(nameOf(folder)));
    return named && `the name ${nameOf(named)} suggests that it is made, not tracked`;
  };
}

/** Why a path that the tree lacks may be made before it is needed. It reads all the code, so ask only for a miss. */
export const madeFilesOf = (tree: Tree): Promise<(path: string) => string | undefined> => tree.shared(readMadeFiles);
