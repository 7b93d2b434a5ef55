import type { Check } from "../../lib/model/check.js";

export const orphans: Check = {
  id: "orphans",
  summary: "docs pages that nothing leads to",
  rules: {},
  run: () => Promise.resolve({ skipped: "it is not built yet" }),
};
