import { groupBy } from "../../lib/model/collections.js";
import type { Gap } from "../../lib/model/finding.js";
import { isFixture, isTemplate, isTestSide, isVendored } from "../../lib/model/path-roles.js";
import { folderOf } from "../../lib/model/paths.js";
import type { Reader } from "../../lib/model/reader.js";
import type { ConfigFact } from "../../lib/model/references.js";
import type { Tree } from "../../lib/model/tree.js";
import { FORMATS } from "../../lib/readers/formats/index.js";
import { recognizer } from "../../lib/readers/references/recognize.js";
import { Bases } from "./bases.js";
import { Facts } from "./facts.js";

interface ConfigFile {
  path: string;
  reader: Reader<ConfigFact>;
}

/** Why a file's references need not hold in this tree. */
function reasonToSetAside(path: string): string | undefined {
  if (path.startsWith(".github/workflows/") || path.endsWith("conftest.py")) return undefined;
  if (isVendored(path)) return "it belongs to a copy of another project";
  if (isTemplate(path)) return "it is a template";
  // test/tsconfig.json configures the tests; test/broken/tsconfig.json is their input.
  if (isFixture(path) || isTestSide(`${folderOf(folderOf(path))}/`)) return "it is sample input for tests";
  return undefined;
}

async function readInto(facts: Facts, tree: Tree, files: ConfigFile[]): Promise<void> {
  for (const [reader, group] of groupBy(files, (file) => file.reader)) {
    const paths = group.map(({ path }) => path);
    for (const [path, stated] of await tree.read(reader, paths)) facts.add(path, stated);
  }
}

/** Reads the files of the known formats. Undefined where there are none. `gaps` are those that were set aside. */
export async function readConfigFiles(tree: Tree): Promise<{ facts: Facts; gaps: Gap[] } | undefined> {
  const readerOf = recognizer(FORMATS);
  const known: (ConfigFile & { reason?: string })[] = [];
  for (const path of tree.paths) {
    const reader = readerOf(path);
    if (reader) known.push({ path, reader, reason: reasonToSetAside(path) });
  }
  if (known.length === 0) return undefined;
  const facts = new Facts();
  await readInto(
    facts,
    tree,
    known.filter(({ reason }) => !reason),
  );

  // A project among the tests is meant to work if the repository's own commands run it.
  const bases = new Bases(tree, facts);
  const isInUse = ({ path }: ConfigFile) =>
    !isFixture(path) && !isTemplate(path) && !isVendored(path) && bases.isRun(path);
  const aside = groupBy(
    known.filter(({ reason, path }) => reason && !path.endsWith(".md")),
    isInUse,
  );
  await readInto(facts, tree, aside.get(true) ?? []);
  return { facts, gaps: (aside.get(false) ?? []).map(({ path, reason = "" }) => ({ path, reason })) };
}
