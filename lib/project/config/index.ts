import { groupBy } from "../../model/collections.js";
import {
  isChangelog,
  isDecisionRecord,
  isDocument,
  isFixture,
  isTemplate,
  isTestSide,
  isVendored,
} from "../../model/file-kinds.js";
import type { Gap } from "../../model/finding.js";
import { ancestorsOf, extensionOf, folderOf } from "../../model/paths.js";
import type { Tree } from "../../model/tree.js";
import { FORMATS } from "../../readers/config/formats/index.js";
import type { FormatReader } from "../../readers/config/references/format.js";
import { recognizer } from "../../readers/config/references/recognize.js";
import { Bases, type Use } from "./bases.js";
import { Facts } from "./facts.js";

/** What all the config files of a tree state. */
export interface Config {
  facts: Facts;
  bases: Bases;
  /** By the path of each file that was read. */
  readers: ReadonlyMap<string, FormatReader>;
  /** The paths that a command or a tool writes. */
  outputs: ReadonlySet<string>;
  /** The files that were set aside. */
  gaps: Gap[];
}

interface ConfigFile {
  path: string;
  reader: FormatReader;
}

/** The README of a folder of changelog fragments or decision records. */
const introducesRecords = (path: string) =>
  /\/readme[^/]*$/i.test(path) && (isChangelog(path) || isDecisionRecord(path));

const isForeign = (path: string) => isFixture(path) || isTemplate(path) || isVendored(path);

/** Why a file's references need not hold in this tree. */
function reasonToSetAside({ path, reader: { format } }: ConfigFile, places: Set<string>): string | undefined {
  if (path.startsWith(".github/workflows/") || path.endsWith("conftest.py")) return undefined;
  if (isVendored(path)) return "it belongs to a copy of another project";
  if (isTemplate(path)) return "it is a template";
  // test/tsconfig.json configures the tests; test/broken/tsconfig.json is their input.
  if (isFixture(path) || isTestSide(`${folderOf(folderOf(path))}/`)) return "it is sample input for tests";
  const { supersededBy } = format;
  const isSuperseded = supersededBy && ancestorsOf(path).some((folder) => places.has(`${supersededBy} ${folder}`));
  return isSuperseded ? "its tool reads a newer config file instead" : undefined;
}

function usesOf(facts: Facts, bases: Bases): Map<string, Use> {
  const uses = new Map<string, Use>();
  for (const reference of facts.ofKind("path")) {
    const { file, readAs, lookup, entryPoint, startsAt, startsAtCaller, audience } = reference;
    const isTakenIn = lookup === "import" || entryPoint;
    const path = (readAs || isTakenIn) && !audience ? bases.fileOf(reference) : undefined;
    if (path === undefined || !facts.has(path)) continue;
    const use = uses.get(path) ?? { startsIn: new Set(), takenInBy: new Set() };
    uses.set(path, use);
    if (isTakenIn) use.takenInBy.add(file);
    const callers = startsAtCaller ? [...bases.resolve(reference, "."), ...ancestorsOf(path)] : [];
    for (const folder of startsAt === undefined ? callers : bases.resolve(reference, startsAt))
      use.startsIn.add(folder);
  }
  return uses;
}

async function readConfig(tree: Tree): Promise<Config | undefined> {
  const readerOf = recognizer(FORMATS);
  const known = tree.paths.flatMap((path): ConfigFile | [] => {
    const reader = readerOf(path);
    return reader && !introducesRecords(path) ? { path, reader } : [];
  });
  if (known.length === 0) return undefined;
  const places = new Set(known.map(({ path, reader }) => `${reader.format.name} ${folderOf(path)}`));
  const byReason = groupBy(known, (file) => reasonToSetAside(file, places));

  const [facts, readers] = [new Facts(), new Map<string, FormatReader>()];
  async function read(files: ConfigFile[]): Promise<void> {
    for (const { path, reader } of files) readers.set(path, reader);
    for (const [reader, group] of groupBy(files, (file) => file.reader)) {
      const paths = group.map(({ path }) => path);
      for (const [path, stated] of await tree.read(reader, paths)) facts.add(path, stated);
    }
  }
  await read(byReason.get(undefined) ?? []);

  // A project among the tests is meant to work if the repository's own commands run it.
  const bases = new Bases(tree, facts);
  const aside = [...byReason].flatMap(([reason, files]) =>
    reason ? files.filter(({ path }) => !isDocument(path)).map((file) => ({ ...file, reason })) : [],
  );
  await read(aside.filter(({ path, reader }) => !reader.format.supersededBy && !isForeign(path) && bases.isRun(path)));

  // Some files are config only because other config says so, as with `jest -c conf/unit.json`.
  const links = new Set<string>();
  for (let done = 0; done < facts.ofKind("path").length;) {
    const references = facts.ofKind("path").slice(done);
    done += references.length;
    const named = new Map<string, ConfigFile>();
    for (const reference of references) {
      const { readAs, audience } = reference;
      const path = readAs && !audience ? bases.fileOf(reference) : undefined;
      if (!readAs || path === undefined || readers.has(path) || isForeign(path)) continue;
      // The text of a symlink is its target's name.
      if (tree.files.get(path)?.kind === "symlink") links.add(path);
      if (tree.files.get(path)?.kind !== "file") continue;
      const reader = [path, ...readAs.replaceAll("*", extensionOf(path)).split(" ")].map(readerOf).find(Boolean);
      if (reader && !named.has(path)) named.set(path, { path, reader });
    }
    await read([...named.values()]);
  }
  const finalBases = new Bases(tree, facts, usesOf(facts, bases));
  return {
    facts,
    bases: finalBases,
    outputs: new Set(facts.ofKind("output").flatMap((output) => finalBases.resolve(output, output.path))),
    readers,
    gaps: [
      ...aside.filter(({ path }) => !readers.has(path)).map(({ path, reason }) => ({ path, reason })),
      ...[...links].map((path) => ({ path, reason: "it is a symlink, so its paths may start at either end" })),
    ],
  };
}

/** Undefined where the tree has no file of a known format. */
export const configOf = (tree: Tree): Promise<Config | undefined> => tree.shared(readConfig);
