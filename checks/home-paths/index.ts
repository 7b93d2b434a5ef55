import type { Check } from "../../lib/model/check.js";

export const homePaths: Check = {
  id: "home-paths",
  summary: "paths into a person's home; this machine's account name",
  rules: {},
  run: () => Promise.resolve({ skipped: "it is not built yet" }),
};
