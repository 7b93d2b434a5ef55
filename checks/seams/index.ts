import type { Check } from "../../lib/model/check.js";

export const seams: Check = {
  id: "seams",
  summary: "platform or policy code outside its owner",
  rules: {},
  run: () => Promise.resolve({ skipped: "it is not built yet" }),
};
