import { bytesOf, isRegularFile, type Change, type ChangedFile } from "./change.js";

/** `count` lines, after skipping `skipped` from the top of the file. */
export interface Lines {
  skipped: number;
  count: number;
}

export interface Hunk {
  before: Lines;
  after: Lines;
}

const HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** One character a byte, so that joining the lines gives the same bytes in any encoding. */
const linesOf = (bytes: Buffer) => bytes.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];

/** git names an empty stretch by the line before it. */
const stretch = (start = "0", count = "1"): Lines => ({
  skipped: Number(start) - (count === "0" ? 0 : 1),
  count: Number(count),
});

/** The runs of changed lines, without context. A binary file, a link and a deleted file have none. */
export async function hunksOf(change: Change, { before, after }: ChangedFile): Promise<Hunk[]> {
  if (!after || !isRegularFile(after)) return [];
  if (!before || !isRegularFile(before)) {
    return [{ before: stretch("0", "0"), after: { skipped: 0, count: linesOf(await bytesOf(change, after)).length } }];
  }
  const plain = ["--no-color", "--no-ext-diff", "--no-textconv", "--inter-hunk-context=0", "--diff-algorithm=myers"];
  const patch = await change.git.lines(["diff", "--unified=0", ...plain, before.id, after.id]);
  return patch.flatMap((line) => {
    const header = HEADER.exec(line);
    return header ? [{ before: stretch(header[1], header[2]), after: stretch(header[3], header[4]) }] : [];
  });
}

/** The new content with one hunk as it was before. */
export function revertHunk(before: Buffer, after: Buffer, hunk: Hunk): Buffer {
  const lines = linesOf(after);
  const restored = linesOf(before).slice(hunk.before.skipped, hunk.before.skipped + hunk.before.count);
  const parts = [lines.slice(0, hunk.after.skipped), restored, lines.slice(hunk.after.skipped + hunk.after.count)];
  return Buffer.from(parts.flat().join(""), "latin1");
}
