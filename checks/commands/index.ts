import type { Check } from "../../lib/model/check.js";

export const commands: Check = {
  id: "commands",
  summary: "a subcommand with no promise; a promise with no subcommand",
  rules: {},
  run: () => Promise.resolve({ skipped: "it is not built yet" }),
};
