import type { Reader } from "../../model/reader.js";

/** The actions and workflows of other repositories that a workflow uses, without their versions. */
export const actionReader: Reader<string> = {
  id: "used-actions",
  linear: true,
  load: () => Promise.resolve((text) => text.match(/(?<=^[ -]{0,40}uses: {1,8}["']?)[\w-][\w./-]{1,200}(?=@)/gm) ?? []),
};
