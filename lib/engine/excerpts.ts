import { groupBy } from "../model/collections.js";
import type { Found } from "./findings.js";
import { loadSecretMask, privateTermTest } from "./masking.js";
import { Unread } from "./snapshots/snapshot.js";
import type { Workspace } from "./workspace.js";

/** Longer lines are generated data, where an excerpt helps nobody. */
const LONGEST_LINE = 2000;

/** The source line of each finding, unless it is a leak or its line holds one. */
export async function excerptsOf(workspace: Workspace, findings: readonly Found[]): Promise<Map<Found, string>> {
  const excerpts = new Map<Found, string>();
  const mask = await loadSecretMask();
  const isPrivate = privateTermTest(workspace.privateTerms);
  for (const [snapshot, inSnapshot] of groupBy(findings, (finding) => finding.snapshot)) {
    if (!snapshot) continue;
    const byPath = groupBy(inSnapshot, ({ path }) => path);
    for (const [path, inFile] of byPath) {
      if (snapshot.files.get(path)?.kind !== "file") continue;
      const text = await workspace.store.texts.textOf(snapshot.blobAt(path), snapshot.load);
      if (text instanceof Unread) continue;
      // The whole text is masked, as a key's line does not look like one by itself.
      const [lines, maskedLines] = [text.split("\n"), mask(text).split("\n")];
      for (const finding of inFile) {
        const line = lines[finding.line - 1] ?? "";
        const isSafe = line.length <= LONGEST_LINE && line === maskedLines[finding.line - 1] && !isPrivate(line);
        if (isSafe && line.trim() !== "") excerpts.set(finding, line);
      }
    }
  }
  return excerpts;
}
