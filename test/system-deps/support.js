import { expectFindings } from "../support/expect.js";

export const MANIFEST = "system-dependencies.yaml";

/** Asserts that, with an empty manifest, exactly the marked programs are reported: `«error jq»`. */
export function expectPrograms(files) {
  const exact = (text) => text.replace(/«(\w+) (\S+?)»/g, "«$1 system-deps/undeclared $2 »");
  const marked = Object.entries(files).map(([path, text]) => [path, exact(text)]);
  return expectFindings("system-deps", { [MANIFEST]: "dependencies: []\n", ...Object.fromEntries(marked) });
}

/** What a check could not decide, as "path:line reason". */
export function gapsOf(repo, check = "system-deps") {
  const { output } = repo.hygiene([check, "--verbose"]);
  return [...output.matchAll(/^(\S+): not checked by [\w-]+: (.+)$/gm)]
    .map(([, at, reason]) => `${at} ${reason}`)
    .sort();
}
