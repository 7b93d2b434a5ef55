import type { Check } from "../../lib/model/check.js";
import type { Configurable } from "../../lib/model/configurable.js";
import type { Options } from "./options.js";
import { RULES, type RuleName } from "./rules.js";

const MAY_BE_RECORD = /adr|decision|architecture/i;

export const adrs: Check<Options, RuleName> & Configurable<Options> = {
  id: "adrs",
  summary: "decision records with a shared number, no index entry or no status",
  rules: RULES,
  schema: async () => (await import("./options.js")).schema,
  async run(tree, options = {}, context) {
    const skip = { skipped: "there are no decision records" };
    if (!options.folders && !tree.paths.some((path) => MAY_BE_RECORD.test(path))) return skip;
    return (await (await import("./run.js")).run(tree, options, context)) ?? skip;
  },
};
