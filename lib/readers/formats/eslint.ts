import type { ReadConfig } from "../references/format.js";
import { pick } from "../references/select.js";

// A flat config imports its plugins, and imports are read from all config that is written as code.
export const read: ReadConfig = (refs, config) => {
  for (const block of pick(config, "")) {
    const inside = refs.in(pick(block, "basePath")[0]);
    inside.patterns(pick(block, "files"));
    inside.exclusions(pick(block, "ignores"));
    const options = pick(block, "languageOptions.parserOptions");
    refs.from("package").in(pick(options, "tsconfigRootDir")[0]).pathsOrPatterns(pick(options, "project"));
  }
};
