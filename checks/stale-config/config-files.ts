import { groupBy } from "../../lib/model/collections.js";
import type { Gap } from "../../lib/model/finding.js";
import { isFixture, isTemplate, isTestSide, isVendored } from "../../lib/model/path-roles.js";
import { folderOf } from "../../lib/model/paths.js";
import type { ConfigFact } from "../../lib/model/references.js";
import type { Tree } from "../../lib/model/tree.js";
import { FORMATS } from "../../lib/readers/formats/index.js";
import { recognizer } from "../../lib/readers/references/recognize.js";
import type { Stated } from "./verdict.js";

type FactOf<Kind> = Stated<Extract<ConfigFact, { kind: Kind }>>;

export interface ConfigFiles {
  count: number;
  facts: Stated<ConfigFact>[];
  ofKind<Kind extends ConfigFact["kind"]>(kind: Kind): FactOf<Kind>[];
  /** The files that were recognized and set aside. */
  gaps: Gap[];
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

/** Reads every file of a known format. */
export async function readConfigFiles(tree: Tree): Promise<ConfigFiles> {
  const readerOf = recognizer(FORMATS);
  const gaps: Gap[] = [];
  const known = tree.paths.flatMap((path) => {
    const reader = readerOf(path);
    const reason = reader && reasonToSetAside(path);
    if (reason) gaps.push({ path, reason });
    return reader && !reason ? { path, reader } : [];
  });
  const facts: Stated<ConfigFact>[] = [];
  for (const [reader, files] of groupBy(known, (file) => file.reader)) {
    for (const [file, stated] of await tree.read(
      reader,
      files.map(({ path }) => path),
    )) {
      for (const fact of stated) facts.push({ ...fact, file });
    }
  }
  const byKind = groupBy(facts, ({ kind }) => kind);
  return {
    count: known.length,
    facts,
    ofKind: <Kind>(kind: Kind) => (byKind.get(kind as ConfigFact["kind"]) ?? []) as FactOf<Kind>[],
    gaps,
  };
}
