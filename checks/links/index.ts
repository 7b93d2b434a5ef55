import type { Check } from "../../lib/model/check.js";

export const links: Check = {
  id: "links",
  summary: "broken relative links and anchors",
  rules: {},
  run: () => Promise.resolve({ skipped: "it is not built yet" }),
};
