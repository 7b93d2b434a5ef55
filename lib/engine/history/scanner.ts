import { MESSAGE_PATH } from "../../model/check.js";
import { digest } from "../../model/digest.js";
import { excuseCommentReader } from "../../readers/excuse-comments.js";
import { commentCovers } from "../excuses/excuses.js";
import type { FactStore } from "../facts/store.js";
import { toFinding, type Found } from "../findings.js";
import { Unread, type Blob, type LoadBlobs } from "../snapshots/snapshot.js";
import { limitWarning, type TreeRun } from "../tree-run.js";

/** Applies the leak checks, as one tree configures them, to blobs and messages from outside that tree. */
export class LeakScanner {
  private readonly scans;

  constructor(
    private readonly store: FactStore,
    private readonly tip: TreeRun,
  ) {
    this.scans = tip.runs.flatMap(({ check, scan, visits }) => (scan ? [{ check, scan, visits }] : []));
  }

  get isIdle(): boolean {
    return this.scans.length === 0;
  }

  /** The findings of each blob that has any, less those that a comment in the blob excuses. */
  async scan(all: readonly Blob[], load: LoadBlobs): Promise<Map<Blob, Found[]>> {
    const blobs = all.filter(({ path }) => !this.tip.view.isExcluded(path));
    const found = new Map<Blob, Found[]>();
    await this.store.readAhead(
      this.scans.map(({ scan }) => scan.reader),
      blobs,
      load,
    );
    for (const { check, scan, visits } of this.scans) {
      const results = await this.store.read(scan.reader, blobs, load);
      blobs.forEach((blob, index) => {
        const facts = results[index] ?? [];
        const { path } = blob;
        const drafts = facts instanceof Unread || facts.length === 0 ? [] : scan.judge(path, facts);
        const aboutPath = scan.judgePath?.(path);
        const findings = (aboutPath ? [...drafts, aboutPath] : drafts).map((draft) => toFinding(check, draft));
        if (!(facts instanceof Unread)) visits.read.add(path);
        else if (facts.cause === "limit" && check === this.scans[0]?.check)
          findings.push(limitWarning(check.id, path, facts));
        if (facts instanceof Unread && visits.unread.get(path)?.cause !== "failure") visits.unread.set(path, facts);
        if (findings.length > 0) found.set(blob, [...(found.get(blob) ?? []), ...findings]);
      });
    }
    const comments = await this.store.read(excuseCommentReader, [...found.keys()], load);
    return new Map(
      [...found].map(([blob, findings], index) => {
        const own = comments[index];
        const isExcused = (finding: Found) =>
          Array.isArray(own) && own.some((comment) => commentCovers(comment, finding));
        return [blob, findings.filter((finding) => !isExcused(finding))];
      }),
    );
  }

  /** The findings in the messages of commits or tags. */
  async scanMessages(objects: readonly { id: string; message: string }[]): Promise<Found[]> {
    const owners = new Map<Blob, { id: string; message: string }>(
      objects.map((object) => [{ path: MESSAGE_PATH, id: digest(object.message) }, object]),
    );
    const found = await this.scan([...owners.keys()], (blobs) =>
      blobs.map((blob) => [blob, Buffer.from(owners.get(blob)?.message ?? "")]),
    );
    for (const { visits } of this.scans) visits.read.delete(MESSAGE_PATH);
    return [...found].flatMap(([blob, findings]) =>
      findings.map((finding) => ({ ...finding, commit: owners.get(blob)?.id })),
    );
  }
}
