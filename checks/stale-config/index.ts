import type { Check } from "../../lib/model/check.js";

export const staleConfig: Check = {
  id: "stale-config",
  summary: "config naming a plugin, path, script or flag that is gone",
  rules: {},
  run: () => Promise.resolve({ skipped: "it is not built yet" }),
};
