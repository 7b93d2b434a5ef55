import { nodeAt } from "../../model/data.js";
import { standIn } from "../../model/excerpt.js";
import type { ReadConfig } from "../references/format.js";
import { pick } from "../references/select.js";

export const read: ReadConfig = (refs, config) => {
  refs.paths(pick(config, "lib.path bin.path package.build"));

  refs.paths(pick(config, "test.path bench.path example.path package.readme package.license-file"));
  for (const [kind, folder] of Object.entries({ test: "tests", bench: "benches", example: "examples" })) {
    const byName = pick(config, kind).filter((target) => !nodeAt(target, "path"));
    refs.in(standIn(folder, 0)).paths(pick(byName, "name"), { lookup: "rust" });
  }
  const tables = [config, ...pick(config, "workspace target.*")];
  const crates = pick(tables, "dependencies.*.path dev-dependencies.*.path build-dependencies.*.path patch.*.*.path");
  const members = pick(config, "workspace.members workspace.default-members");
  refs.pathsOrPatterns([...crates, ...members], { holding: ["Cargo.toml"] });
  refs.patterns(pick(config, "package.include"), "basename");
  refs.exclusions(pick(config, "package.exclude workspace.exclude"), "basename");
};
