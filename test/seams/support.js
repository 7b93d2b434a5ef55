import { expectFindings } from "../support/expect.js";

/** Asserts the marked findings of one seam, given by its lists in YAML. Nobody owns it unless `owners` says so. */
export const expectSeam = (lists, files, owners = "") =>
  expectFindings("seams", {
    "hygiene.yaml": `seams:\n  guarded: { why: one place decides, owners: [${owners}], ${lists} }\n`,
    ...files,
  });
