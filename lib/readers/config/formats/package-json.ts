import { entriesOf, nodeAt, stringOf, type DataNode } from "../../../model/data.js";
import { sliceOf } from "../../../model/mapped-text.js";
import { hasWildcard } from "../../../model/patterns.js";
import { commands } from "../../shell-commands/commands.js";
import type { Collector } from "../references/collector.js";
import type { ReadConfig } from "../references/format.js";
import { everythingIn, pick } from "../references/select.js";
import { read as babel } from "./babel.js";
import { read as commitlint } from "./commitlint.js";
import { read as eslintrc } from "./eslintrc.js";
import { read as husky } from "./husky.js";
import { read as jest } from "./jest.js";
import { read as knip } from "./knip.js";
import { read as lintStaged } from "./lint-staged.js";
import { read as mocha } from "./mocha.js";
import { read as nyc } from "./nyc.js";
import { read as postcss } from "./postcss.js";
import { read as prettier } from "./prettier.js";
import { read as releaseIt } from "./release-it.js";
import { read as remark } from "./remark.js";
import { read as renovate } from "./renovate.js";
import { read as semanticRelease } from "./semantic-release.js";
import { read as stylelint } from "./stylelint.js";
import { read as typedoc } from "./typedoc.js";

const EMBEDDED = new Map<string, ReadConfig>([
  ...Object.entries({ babel, commitlint, husky, jest, knip, mocha, nyc, postcss, prettier, renovate, stylelint }),
  ["c8", nyc],
  ["eslintConfig", eslintrc],
  ["lint-staged", lintStaged],
  ["release", semanticRelease],
  ["release-it", releaseIt],
  ["typedocOptions", typedoc],
  ["remarkConfig", remark],
  ["simple-git-hooks", husky],
]);

/** npm packs these unasked, and release scripts often copy them in. */
const ALWAYS_PACKED = /^(?:\.?\/)?(?:readme|licen[cs]e|changelog|notice)[^/]*$/i;

/** JSON has no comments, so people write them as scripts with such names. */
const COMMENT_KEY = /^\s*(?:\/[/*]|#|\?|[-=*_]{3}|[_$@]{0,2}comments?(?![a-z]))|^\W*$/i;

function entryPoints(refs: Collector, manifest: DataNode): void {
  // `npm init` writes this line whether or not there is such a file.
  const hasProgram = nodeAt(manifest, "bin") !== undefined;
  const isDefault = (text: string) => text === "index.js" && (hasProgram || !nodeAt(manifest, "files"));
  const byDefault = hasProgram ? refs.undecided("nothing imports a program by its default `main`") : refs.optional();
  for (const main of refs.texts(pick(manifest, "main module types typings browser unpkg jsdelivr"))) {
    (isDefault(main.text) ? byDefault : refs).paths(main, { lookup: "node", entryPoint: true });
  }
  refs.paths(pick(manifest, "bin bin.*"), { entryPoint: true });
  refs.paths(pick(manifest, "man"));
  // TypeScript finds the source of a `.js` file that the package imports itself.
  const maps = { exports: { lookup: "node", entryPoint: true }, imports: { lookup: "import" } } as const;
  for (const [key, options] of Object.entries(maps)) {
    const targets = everythingIn(pick(manifest, key)).filter(({ type }) => type === "scalar");
    for (const target of refs.texts(targets).filter(({ text }) => text.startsWith("./"))) {
      // Here a star also stands for folders, and an importer may add the extension.
      const globs = [target.text, ...(key === "imports" ? [target.text.replace(/\.([cm]?)js$/, ".$1ts*")] : [])];
      if (target.text.includes("*"))
        refs.refer(target, { kind: "pattern", globs, dialect: "fnmatch", entryPoint: key === "exports" });
      else refs.paths(target, options);
    }
  }
}

function packedFiles(refs: Collector, manifest: DataNode): void {
  const packed = refs.texts(pick(manifest, "files")).filter(({ text }) => !ALWAYS_PACKED.test(text));
  const subpaths = entriesOf(nodeAt(manifest, "exports")).map(([subpath]) => subpath.split("/")[1]);
  const stubs = refs.undecided("a build may make this folder for resolvers that do not read `exports`");
  for (const entry of packed.filter(({ text }) => !hasWildcard(text)))
    (subpaths.includes(entry.text.replace(/^\.?\/|\/$/g, "")) ? stubs : refs).patterns(entry);
  refs.selectors(
    packed.filter(({ text }) => hasWildcard(text)),
    "basename",
  );
}

export const read: ReadConfig = (refs, manifest) => {
  const scripts = entriesOf(nodeAt(manifest, "scripts")).filter(([name]) => !COMMENT_KEY.test(name));
  commands(
    refs,
    scripts.map(([, script]) => script),
  );
  // With `publishConfig.directory`, what is published lies in that folder.
  const isStaged = nodeAt(manifest, "publishConfig", "directory") !== undefined;
  const isForOneMachine = pick(manifest, "cpu").length === 1 && pick(manifest, "os").length === 1;
  const ownFiles = isForOneMachine ? refs.undecided("a release puts the program for its platform there") : refs;
  entryPoints(isStaged ? refs.undecided("the package is published from another folder") : ownFiles, manifest);
  packedFiles(ownFiles, manifest);
  refs.members().patterns(pick(manifest, "workspaces workspaces.packages"));
  refs.paths(pick(manifest, "pnpm.patchedDependencies.*"));
  for (const range of refs.texts(pick(manifest, "dependencies.* devDependencies.* optionalDependencies.*"))) {
    // pnpm makes a link even to a folder that is not there.
    if (range.text.startsWith("file:")) refs.paths(sliceOf(range, "file:".length));
    else if (range.text.startsWith("link:")) refs.optional().paths(sliceOf(range, "link:".length));
  }
  // Up to version 27, Jest came with jsdom.
  if (
    pick(manifest, "dependencies.jest devDependencies.jest").some((range) => /^\D?2[0-7]\b/.test(stringOf(range) ?? ""))
  )
    refs.add({ kind: "supply", of: "npm", name: "jest-environment-jsdom" });
  for (const [key, config] of entriesOf(manifest)) EMBEDDED.get(key)?.(refs, config);
};
