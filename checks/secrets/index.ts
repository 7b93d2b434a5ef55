import type { Check } from "../../lib/model/check.js";

export const secrets: Check = {
  id: "secrets",
  summary: "credentials",
  rules: {},
  run: () => Promise.resolve({ skipped: "it is not built yet" }),
};
