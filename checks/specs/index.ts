import type { Check } from "../../lib/model/check.js";

export const specs: Check = {
  id: "specs",
  summary: "a (tested: …) marker whose test is gone",
  rules: {},
  run: () => Promise.resolve({ skipped: "it is not built yet" }),
};
