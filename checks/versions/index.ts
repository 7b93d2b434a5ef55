import type { Check } from "../../lib/model/check.js";
import type { Configurable } from "../../lib/model/configurable.js";
import { CONFIG_FILE } from "../../lib/model/own-files.js";
import type { Options } from "./options.js";
import { RULES, type RuleName } from "./rules.js";

export const versions: Check<Options, RuleName> & Configurable<Options> = {
  id: "versions",
  summary: "one version that differs between places",
  rules: RULES,
  judgesTags: true,
  schema: async () => (await import("./options.js")).schema,
  async run(tree, options = {}, context) {
    if (Object.keys(options).length === 0) return { skipped: `${CONFIG_FILE} names no places under \`versions\`` };
    return (await import("./run.js")).run(tree, options, context);
  },
};
