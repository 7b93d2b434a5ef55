import type { ReadConfig } from "../references/format.js";
import { modules, optionallyPrefixed, plainName } from "../references/npm-names.js";
import { pick } from "../references/select.js";

export const read: ReadConfig = (refs, config) => {
  // A scoped package is taken as it is written.
  modules(refs, pick(config, "extends"), (name) =>
    (/^@.+\/./.test(name) ? plainName : optionallyPrefixed("commitlint-config"))(name),
  );
  modules(refs, pick(config, "plugins"), optionallyPrefixed("commitlint-plugin"));
};
