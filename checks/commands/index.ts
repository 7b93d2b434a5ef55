import type { Check } from "../../lib/model/check.js";
import type { Configurable } from "../../lib/model/configurable.js";
import { CONFIG_FILE } from "../../lib/model/own-files.js";
import type { Options } from "./options.js";
import { RULES, type RuleName } from "./rules.js";

export const commands: Check<Options, RuleName> & Configurable<Options> = {
  id: "commands",
  summary: "a subcommand with no promise; a promise with no subcommand",
  rules: RULES,
  schema: async () => (await import("./options.js")).schema,
  async run(tree, options = {}, context) {
    if (Object.keys(options).length === 0) return { skipped: `${CONFIG_FILE} names no program under \`commands\`` };
    return (await import("./run.js")).run(tree, options, context);
  },
};
