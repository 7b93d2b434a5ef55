import { CannotCheck } from "../../model/errors.js";

/** One ref that a push changes. An id is undefined on the side where the ref does not exist. */
export interface RefUpdate {
  localId: string | undefined;
  remoteRef: string;
  remoteId: string | undefined;
}

const OBJECT_ID = /^(?:[\da-f]{40}|[\da-f]{64})$/;

/** Reads the lines that git gives a pre-push hook: `<local ref> <local id> <remote ref> <remote id>`. */
export function parseUpdates(input: string): RefUpdate[] {
  return input.split("\n").flatMap((line, index) => {
    if (line.trim() === "") return [];
    // The first field is what the user typed, such as `@{1 day ago}`, so the fields are counted from the right.
    const fields = line.trimEnd().split(" ");
    const [localId = "", remoteRef = "", remoteId = ""] = fields.slice(-3);
    if (fields.length < 4 || !OBJECT_ID.test(localId) || !OBJECT_ID.test(remoteId)) {
      throw new CannotCheck(
        `line ${index + 1} of standard input is not \`<local ref> <local id> <remote ref> <remote id>\``,
      );
    }
    const existing = (id: string) => (/^0+$/.test(id) ? undefined : id);
    return [{ localId: existing(localId), remoteRef, remoteId: existing(remoteId) }];
  });
}
