import type { Check } from "../../lib/model/check.js";
import type { Configurable } from "../../lib/model/configurable.js";
import type { Options } from "./options.js";
import { RULES, type RuleName } from "./rules.js";

export const staleConfig: Check<Options, RuleName> & Configurable<Options> = {
  id: "stale-config",
  summary: "config naming a plugin, path, script or flag that is gone",
  rules: RULES,
  schema: async () => (await import("./options.js")).schema,
  run: async (tree, options, context) => (await import("./run.js")).run(tree, options ?? {}, context),
};
