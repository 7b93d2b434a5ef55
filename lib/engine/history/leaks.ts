import { newSince, pairUp, type Found } from "../findings.js";
import type { Repository } from "../git.js";
import { readObjects } from "../snapshots/objects.js";
import type { Blob } from "../snapshots/snapshot.js";
import { commitSnapshot } from "../snapshots/stored.js";
import { listChanges, type Change, type Commit } from "./commits.js";
import type { LeakScanner } from "./scanner.js";
import type { Peeled } from "./tags.js";

/** Commits are compared this many at a time, which bounds memory in a long history. */
const COMMITS_AT_ONCE = 5000;

const after = (changes: Change[]) => changes.flatMap((change) => change.after ?? []);
const before = (changes: Change[]) => changes.flatMap((change) => change.before);

/** Finds the leaks that commits and tags bring in. */
export class HistoryLeaks {
  constructor(
    private readonly repository: Repository,
    private readonly scanner: LeakScanner,
  ) {}

  /** Each leak once, at the commit that adds it: one that is only moved or carried along is not added again. */
  async inCommits(commits: readonly Commit[]): Promise<Found[]> {
    const leaks: Found[][] = [];
    for (let start = 0; start < commits.length; start += COMMITS_AT_ONCE) {
      const some = commits.slice(start, start + COMMITS_AT_ONCE);
      const diffs = await listChanges(
        this.repository.git,
        some.map(({ id }) => id),
      );
      const added = await this.addedBy(diffs);
      for (const [index, { id, parents }] of some.entries()) {
        let found = added[index] ?? [];
        if (found.length > 0 && parents.length > 1) found = await this.ownToMerge(id, parents, found);
        leaks.push(found.map((finding) => ({ ...finding, commit: id })));
      }
      leaks.push(await this.scanner.scanMessages(some));
    }
    return leaks.flat();
  }

  /** The messages of tags, and the content of a tag that names no commit. */
  async inTags(objects: readonly Peeled[]): Promise<Found[]> {
    const leaks = [await this.scanner.scanMessages(objects.flatMap(({ tags }) => tags))];
    for (const { id, type, tags } of objects) {
      if (type === "commit") continue;
      const blobs = type === "blob" ? [{ path: "(tagged blob)", id }] : await this.blobsOfTree(id);
      const found = [...(await this.scan(blobs)).values()].flat();
      leaks.push(found.map((finding) => ({ ...finding, commit: tags[0]?.id ?? id })));
    }
    return leaks.flat();
  }

  private async blobsOfTree(id: string): Promise<Blob[]> {
    const tree = await commitSnapshot(this.repository, id);
    return [...tree.files].filter(([, { kind }]) => kind !== "submodule").map(([path]) => tree.blobAt(path));
  }

  private scan(blobs: readonly Blob[]): Promise<Map<Blob, Found[]>> {
    return this.scanner.scan(blobs, (wanted) => readObjects(this.repository.git, wanted));
  }

  /** For each diff, the leaks on its new side that its old side lacks. Old sides are read only where that matters. */
  private async addedBy(diffs: Change[][]): Promise<Found[][]> {
    const inNew = await this.scan(diffs.flatMap(after));
    const leaksOf = (blobs: Blob[], found: Map<Blob, Found[]>) => blobs.flatMap((blob) => found.get(blob) ?? []);
    const candidates = diffs.map((diff) => leaksOf(after(diff), inNew));
    const inOld = await this.scan(diffs.filter((_, index) => candidates[index]?.length).flatMap(before));
    return diffs.map((diff, index) => newSince(candidates[index] ?? [], leaksOf(before(diff), inOld)));
  }

  /** One side may have renamed a file in which the other has the leak, so each parent is asked in full. */
  private async ownToMerge(id: string, parents: string[], candidates: Found[]): Promise<Found[]> {
    const diffs = await listChanges(
      this.repository.git,
      parents.map((parent) => `${id} ${parent}`),
    );
    const pairings = (await this.addedBy(diffs)).map((added) => pairUp(candidates, added));
    return candidates.filter((candidate) => pairings.every((pairs) => pairs.has(candidate)));
  }
}
