import type { ReadConfig } from "../references/format.js";
import { pick } from "../references/select.js";

export const read: ReadConfig = (refs, config) => {
  refs.paths(pick(config, "lib.path bin.path package.build"));
  // These break only the commands that need them.
  refs.paths(pick(config, "test.path bench.path example.path package.readme package.license-file"));
  const tables = [config, ...pick(config, "workspace target.*")];
  const crates = pick(tables, "dependencies.*.path dev-dependencies.*.path build-dependencies.*.path patch.*.*.path");
  const members = pick(config, "workspace.members workspace.default-members");
  refs.pathsOrPatterns([...crates, ...members], { holding: ["Cargo.toml"] });
  refs.patterns(pick(config, "package.include"), "basename");
  refs.exclusions(pick(config, "package.exclude workspace.exclude"), "basename");
};
