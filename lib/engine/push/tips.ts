import { groupBy } from "../../model/collections.js";
import { CannotCheck } from "../../model/errors.js";
import type { Git } from "../git.js";
import { findObjects, peelAll, type Peeled } from "../history/tags.js";
import { trackedTips } from "./remote.js";
import type { RefUpdate } from "./updates.js";

/** One object that a push points refs at. */
export interface PushedTip {
  id: string;
  isCommit: boolean;
  tagNames: string[];
  /** The object as each ref reaches it, with the annotated tags on the way. */
  reached: Peeled[];
  /** The commits that these refs point at on the remote now, where this clone has them. */
  replaced: string[];
}

const TAG_PREFIX = "refs/tags/";

/** What a push sends, branches first, and the commits that the remote is known to have. */
export async function resolvePush(git: Git, url: string, updates: readonly RefUpdate[]) {
  const sent = updates.flatMap(({ localId, ...rest }) => (localId ? [{ ...rest, localId }] : []));
  const remoteIds = [...new Set(updates.flatMap(({ remoteId }) => remoteId ?? []))];
  const [objects, tracked] = await Promise.all([
    findObjects(git, [...sent.map(({ localId }) => localId), ...remoteIds.map((id) => `${id}^{commit}`)]),
    trackedTips(git, url, updates),
  ]);
  const remoteCommits = new Map(remoteIds.map((id, index) => [id, objects[sent.length + index]?.id]));
  const peeled = await peelAll(
    git,
    sent.map(({ localId }, index) => {
      const object = objects[index];
      if (!object) throw new CannotCheck(`the pushed object ${localId} is not in this repository`);
      return object;
    }),
  );
  const refs = sent.flatMap((update, index) => (peeled[index] ? [{ ...update, object: peeled[index] }] : []));
  const isTag = ({ remoteRef }: RefUpdate) => remoteRef.startsWith(TAG_PREFIX);
  const byTip = groupBy([...refs.filter((ref) => !isTag(ref)), ...refs.filter(isTag)], ({ object }) => object.id);
  const tips = [...byTip].map(([id, own]): PushedTip => ({
    id,
    isCommit: own[0]?.object.type === "commit",
    tagNames: own.filter(isTag).map(({ remoteRef }) => remoteRef.slice(TAG_PREFIX.length)),
    reached: own.map(({ object }) => object),
    replaced: own.flatMap(({ remoteId }) => remoteCommits.get(remoteId ?? "") ?? []),
  }));
  return { tips, known: [...new Set([...tracked, ...[...remoteCommits.values()].filter((id) => id !== undefined)])] };
}
