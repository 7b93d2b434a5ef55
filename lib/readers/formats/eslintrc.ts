import type { ReadConfig } from "../references/format.js";
import { except, modules, prefixed, type Naming } from "../references/npm-names.js";
import { pick } from "../references/select.js";

const plugin = prefixed("eslint-plugin");

const sharedConfig: Naming = (name) => {
  if (name.startsWith("eslint:")) return [];
  return name.startsWith("plugin:")
    ? plugin(name.slice("plugin:".length, name.lastIndexOf("/")))
    : prefixed("eslint-config")(name);
};

export const read: ReadConfig = (refs, config) => {
  for (const block of [config, ...pick(config, "overrides")]) {
    modules(refs, pick(block, "extends"), sharedConfig);
    modules(refs, pick(block, "plugins"), plugin);
    modules(refs, pick(block, "parser parserOptions.parser"), except("espree"));
    refs.selectors(pick(block, "files"), "basename");
    refs.exclusions(pick(block, "excludedFiles ignorePatterns"), "basename");
    const options = pick(block, "parserOptions");
    refs.from("above").in(pick(options, "tsconfigRootDir")[0]).pathsOrPatterns(pick(options, "project"));
  }
};
