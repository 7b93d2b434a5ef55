import { groupBy } from "../../lib/model/collections.js";
import { folderOf } from "../../lib/model/paths.js";
import type { Tree } from "../../lib/model/tree.js";
import { certificateReader } from "../../lib/readers/leaks/secrets/certificates.js";

/** The folders whose certificates all bear made-up names. */
export async function testKeyFolders(tree: Tree): Promise<Set<string>> {
  const certificates = await tree.read(
    certificateReader,
    tree.paths.filter((path) => /\.(?:crt|cert?|pem)$/i.test(path)),
  );
  const byFolder = groupBy(
    [...certificates].filter(([, facts]) => facts.length > 0),
    ([path]) => folderOf(path),
  );
  return new Set([...byFolder].flatMap(([folder, all]) => (all.every(([, [isMadeUp]]) => isMadeUp) ? folder : [])));
}
