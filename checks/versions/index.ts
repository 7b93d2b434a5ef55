import type { Check } from "../../lib/model/check.js";

export const versions: Check = {
  id: "versions",
  summary: "one version that differs between places",
  rules: {},
  run: () => Promise.resolve({ skipped: "it is not built yet" }),
};
