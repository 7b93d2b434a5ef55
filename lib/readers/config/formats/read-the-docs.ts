import { piecesOf } from "../../../model/mapped-text.js";
import { Session } from "../../shell-commands/session.js";
import type { ReadConfig } from "../references/format.js";
import { pick } from "../references/select.js";

/** Paths start at the repository's root, wherever the file lies. */
export const read: ReadConfig = (own, config) => {
  const session = new Session();
  const refs = session.history.watching(own.from("root"));
  const scripts = refs.texts(pick(config, "build.jobs.* build.jobs.build.* build.commands"));
  for (const script of scripts) session.run(refs, script);
  const needed = scripts.length > 0 ? refs.doubting("absent", "a build job may write it") : refs;
  needed.paths(pick(config, "sphinx.configuration conda.environment"));
  // pip takes extras after a path.
  needed.paths(refs.texts(pick(config, "python.install.path")).flatMap((at) => piecesOf(at, /^[^[]+/g)));
  needed.paths(pick(config, "mkdocs.configuration"), { readAs: "mkdocs.*" });
  needed.paths(pick(config, "python.install.requirements"), { requirements: true, readAs: "requirements.txt" });
};
