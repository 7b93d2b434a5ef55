import { CONFIG_FILE } from "../model/own-files.js";
import type { CheckRun } from "./run-check.js";
import type { Snapshot } from "./snapshots/snapshot.js";

function haveSameListing(a: Snapshot, b: Snapshot): boolean {
  if (a.files.size !== b.files.size) return false;
  for (const [path, { kind, executable }] of a.files) {
    const other = b.files.get(path);
    if (other?.kind !== kind || other.executable !== executable) return false;
  }
  return true;
}

/**
 * The runs on `ran` that hold for `other` too. A check sees only the listing, the config and the files that it reads,
 * so where those are the same it would find the same.
 */
export function unchangedRuns(runs: readonly CheckRun[], ran: Snapshot, other: Snapshot): CheckRun[] {
  const isSame = (path: string) => ran.blobAt(path).id === other.blobAt(path).id;
  if (!haveSameListing(ran, other) || (ran.files.has(CONFIG_FILE) && !isSame(CONFIG_FILE))) return [];
  return runs.filter(
    ({ check, visits }) => !("judgesTags" in check) && [...visits.read, ...visits.unread.keys()].every(isSame),
  );
}
