import type { Check } from "../../lib/model/check.js";

export const adrs: Check = {
  id: "adrs",
  summary: "decision records with a shared number, no index entry or no status",
  rules: {},
  run: () => Promise.resolve({ skipped: "it is not built yet" }),
};
