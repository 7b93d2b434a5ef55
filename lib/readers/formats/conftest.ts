import type { ReadConfig } from "../references/format.js";

/** A project may add a flag of its own that a plugin also has. */
export const read: ReadConfig = (refs) => {
  for (const [, name = ""] of refs.fileText.matchAll(/["'](--?[\w-]{1,80})["']/g)) {
    refs.add({ kind: "supply", of: "flag", name });
  }
};
