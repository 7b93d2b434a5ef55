import type { Check } from "../../lib/model/check.js";

export const systemDeps: Check = {
  id: "system-deps",
  summary: "a program run but not declared; one declared but not run",
  rules: {},
  run: () => Promise.resolve({ skipped: "it is not built yet" }),
};
