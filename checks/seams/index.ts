import type { Check } from "../../lib/model/check.js";
import { NOT_CONFIGURED, type Configurable } from "../../lib/model/configurable.js";
import type { Options } from "./options.js";
import { RULES, type RuleName } from "./rules.js";

export const seams: Check<Options, RuleName> & Configurable<Options> = {
  id: "seams",
  summary: "platform or policy code outside its owner",
  rules: RULES,
  schema: async () => (await import("./options.js")).optionsSchema,
  async run(tree, options = {}, context) {
    if (Object.keys(options).length === 0) return { skipped: NOT_CONFIGURED };
    return (await import("./judge.js")).judgeSeams(tree, options, context);
  },
};
