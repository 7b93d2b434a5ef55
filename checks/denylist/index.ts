import type { Check } from "../../lib/model/check.js";

export const denylist: Check = {
  id: "denylist",
  summary: "terms that must not be published",
  rules: {},
  run: () => Promise.resolve({ skipped: "it is not built yet" }),
};
