import { stringOf, type DataNode } from "../../../model/data.js";
import { OWN_FOLDER } from "../../../syntax/shell/words.js";
import type { Tool } from "../../shell-commands/tool.js";
import type { Collector } from "../references/collector.js";
import type { ReadConfig } from "../references/format.js";
import { except, modules, modulesOrFiles, plainName, type Naming } from "../references/npm-names.js";
import { pick } from "../references/select.js";

const VITEST_COVERAGE = ["@vitest/coverage-v8", "@vitest/coverage-istanbul", "@vitest/coverage-c8", "c8"];

const VITEST_ENVIRONMENTS = new Map([
  ["node", []],
  ["jsdom", ["jsdom"]],
  ["happy-dom", ["happy-dom"]],
  ["edge-runtime", ["@edge-runtime/vm"]],
]);

const vitestEnvironment: Naming = (name) =>
  VITEST_ENVIRONMENTS.get(name) ?? [`vitest-environment-${name}`, ...plainName(name)];

const REPORTERS =
  "default basic verbose dot json junit tap tap-flat tree hanging-process github-actions blob agent minimal";

function readTest(refs: Collector, test: DataNode[]): void {
  // Vite finds setup.ts under the name setup.js.
  modulesOrFiles(
    refs,
    pick(test, "setupFiles globalSetup snapshotSerializers snapshotEnvironment runner"),
    plainName,
    "import",
  );
  // Tests that run in a browser load no environment.
  modules(
    refs,
    pick(
      test.filter((one) => pick(one, "browser").length === 0),
      "environment",
    ),
    vitestEnvironment,
  );
  modulesOrFiles(
    refs,
    pick(test, "reporters"),
    except(REPORTERS, (name) => (name === "html" ? ["@vitest/ui"] : plainName(name))),
  );
  // The provider is loaded only by a run with coverage.
  const provider = pick(test, "coverage.provider").filter((node) => stringOf(node) !== "custom");
  modules(refs, provider, (name) => [`@vitest/coverage-${name}`]);
  const scanned = refs.in(pick(test, "dir")[0]);
  scanned.patterns(pick(test, "include"));
  scanned.patterns(pick(test, "includeSource benchmark.include typecheck.include"));
  scanned.exclusions(pick(test, "exclude"));
  // Vitest 4 finds these anywhere in a path.
  const covered = refs.adjusting((fact) =>
    fact.kind === "pattern" ? { ...fact, globs: fact.globs.flatMap((glob) => [glob, `**/${glob}`]) } : fact,
  );
  covered.patterns(pick(test, "coverage.include"));
  covered.exclusions(pick(test, "coverage.exclude"));
  refs.paths(pick(test, "typecheck.tsconfig"));
  readProjects(refs, pick(test, "projects workspace"));
}

export function readProjects(refs: Collector, projects: DataNode[]): void {
  refs.pathsOrPatterns(projects, { readAs: "vitest.config.*" });
  refs.paths(pick(projects, "extends"), { lookup: "import" });
  for (const project of projects) if (project.type === "map") readProject(refs, project);
}

function readProject(outer: Collector, config: DataNode): void {
  const [root] = pick(config, "root");
  const refs = outer.in(root);
  outer.paths(root);
  readTest(outer.in(pick(config, "test.root")[0] ?? root), pick(config, "test"));
  const inputs = "build.lib.entry build.rollupOptions.input build.rolldownOptions.input build.ssr".split(" ");
  // A plugin may supply an entry whose name is no path.
  const entries = refs.texts(inputs.flatMap((path) => pick(config, `${path} ${path}.*`)));
  const files = entries.filter(({ text }) => /\.\w+$/.test(text) && !/^virtual|^@|[:?]/.test(text));
  (root ? outer.undecided("it may start at `root` or at the working folder") : refs).paths(
    files.filter(({ text }) => !text.startsWith(OWN_FOLDER)),
    { lookup: "node" },
  );
  refs.paths(
    files.filter(({ text }) => text.startsWith(OWN_FOLDER)),
    { lookup: "node" },
  );
  const targets = refs.texts(pick(config, "resolve.alias.* test.alias.*"));
  const aliases = targets.filter(({ text }) => text.startsWith(OWN_FOLDER));
  refs.optional().paths(aliases, { lookup: "import" });
  refs.outputs(pick(config, "build.outDir"));
}

export const read: ReadConfig = (refs, config) => {
  for (const project of pick(config, "")) readProject(refs.from("package"), project);
};

export const vitest: Tool = {
  config: "-c --config",
  lookup: "import",
  readAs: "vitest.config.*",
  startsAtCaller: true,
  moves: "-r --root",
  valued: "--environment",
  switches: "--ui --coverage",
  more(args, refs) {
    modules(refs, args.values("--environment"), vitestEnvironment);
    for (const { name, value } of args.options) {
      const candidates = name.text === "--ui" ? ["@vitest/ui"] : name.text === "--coverage" && VITEST_COVERAGE;
      if (candidates && value?.text !== "false")
        refs.refer(name, { kind: "flag", ecosystem: "npm", program: "vitest", candidates });
    }
  },
};

export const vite: Tool = {
  config: "-c --config",
  lookup: "import",
  readAs: "vite.config.*",
  startsAtCaller: true,
  writes: "--outDir",
};
