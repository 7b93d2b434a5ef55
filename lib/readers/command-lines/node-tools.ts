import type { Collector } from "../references/collector.js";
import { except, modules, modulesOrFiles, optionallyPrefixed, prefixed } from "../references/npm-names.js";
import { JEST_REPORTERS, jestEnvironment, MOCHA_REPORTERS, VITEST_COVERAGE } from "../references/npm-tools.js";
import { programTable, type Arguments, type Program } from "./arguments.js";
import { tool, type Tool } from "./tool.js";

const NODE: Tool = {
  operands: "script",
  lookup: "node",
  loads: "-r --require --import --loader --experimental-loader",
  reads: "--env-file --tsconfig",
  valued:
    "-C --conditions -e --eval -p --print --run --test-reporter --test-reporter-destination --test-name-pattern --allow-fs-read --allow-fs-write --watch-path --env-file-if-exists --input-type",
  switches: "--test --watch --check -c --inspect --inspect-brk --enable-source-maps --expose-gc --trace-warnings",
  unless: "-e --eval -p --print --run --test",
  more(args, refs) {
    for (const name of args.values("--run")) refs.refer(name, { kind: "script", runner: "npm" });
    if (args.has("--test"))
      refs.pathsOrPatterns(
        args.operands.filter(({ text }) => /^[^-].*[/.]/.test(text)),
        { lookup: "node" },
      );
  },
};

const node =
  (lookup: Tool["lookup"]): Program =>
  (call) => {
    const isSubcommand = /^(?:watch|inspect|debug)$/.test(call.args[0]?.text ?? "");
    tool({ ...NODE, lookup })({ ...call, args: call.args.slice(Number(isSubcommand)) });
  };

function vitestPlugins({ options }: Arguments, refs: Collector): void {
  for (const { name, value } of options) {
    const candidates = name.text === "--ui" ? ["@vitest/ui"] : name.text === "--coverage" ? VITEST_COVERAGE : undefined;
    if (candidates && value?.text !== "false")
      refs.refer(name, { kind: "flag", ecosystem: "npm", program: "vitest", candidates });
  }
}

export const NODE_TOOLS = programTable({
  "node nodejs babel-node zx": node("node"),
  "tsx vite-node jiti esno": node("import"),
  "ts-node ts-node-esm": tool({
    ...NODE,
    reads: "-P --project",
    valued: "-O --compiler-options -e -p",
    moves: "--cwd --dir",
  }),
  nodemon: tool({
    operands: "script",
    lookup: "node",
    reads: "--config",
    valued: "-w --watch -e --ext -i --ignore -x --exec -d --delay",
    unless: "-x --exec",
  }),
  "tsc vue-tsc tsgo": tool({
    operands: "paths",
    lookup: "tsconfig",
    reads: "-p --project --p",
    writes: "--outDir --outFile --declarationDir",
    switches: "-b --build -w --watch --noEmit",
    more: (args, refs) => {
      refs.paths(
        args.values("-p --project --p").filter(({ text }) => /^[\w./-]+$/.test(text) && !text.endsWith(".json")),
        { holding: ["tsconfig.json"], needsFolder: true },
      );
    },
  }),
  eslint: tool({
    operands: "paths",
    reads: "-c --config --ignore-path --rulesdir",
    loads: "--parser",
    valued: "--plugin",
    switches: "--fix --cache --quiet --color --report-unused-disable-directives",
    unless: "--no-error-on-unmatched-pattern --stdin",
    more: (args, refs) => {
      modules(refs, args.values("--plugin"), prefixed("eslint-plugin"));
    },
  }),
  prettier: tool({
    operands: "paths",
    reads: "--config",
    loads: "--plugin",
    switches: "--write -w --check -c -l --list-different --cache -u --ignore-unknown",
    unless: "--no-error-on-unmatched-pattern",
  }),
  stylelint: tool({
    operands: "paths",
    reads: "-c --config",
    loads: "--custom-syntax",
    switches: "--fix --cache",
    unless: "--allow-empty-input",
  }),
  remark: tool({
    operands: "paths",
    reads: "-r --rc-path",
    valued: "-u --use",
    switches: "-f --frail --quiet",
    more: (args, refs) => {
      modules(
        refs,
        args.values("-u --use").map((use) => ({ ...use, text: use.text.split("=")[0] ?? "" })),
        optionallyPrefixed("remark"),
      );
    },
  }),
  "mocha _mocha": tool({
    operands: "paths",
    lookup: "node",
    reads: "--config --file",
    loads: "-r --require --import --loader",
    valued: "-R --reporter",
    switches: "--recursive --exit -b --bail -w --watch -p --parallel --check-leaks",
    subcommands: "-",
    more: (args, refs) => {
      modulesOrFiles(refs, args.values("-R --reporter"), except(MOCHA_REPORTERS));
    },
  }),
  jest: tool({
    reads: "-c --config",
    valued: "--env --testEnvironment --reporters",
    more(args, refs) {
      modules(refs, args.values("--env --testEnvironment"), jestEnvironment);
      modules(refs, args.values("--reporters"), except(JEST_REPORTERS));
    },
  }),
  vitest: tool({ reads: "-c --config", moves: "-r --root", more: vitestPlugins }),
  "c8 nyc": tool({
    operands: "command",
    reads: "--config --nycrc-path",
    valued:
      "-r --reporter -x --exclude -n --include -o --reports-dir --lines --branches --functions --statements -i --require",
  }),
  "dotenv env-cmd": tool({ operands: "command", valued: "-e -f -v -c --file" }),
  rollup: tool({ reads: "-c --config", lookup: "node", writes: "-o --file -d --dir" }),
  esbuild: tool({
    operands: "paths",
    lookup: "node",
    reads: "--tsconfig",
    writes: "--outfile --outdir",
    switches: "--bundle --minify --sourcemap",
    subcommands: "-",
  }),
  babel: tool({ reads: "--config-file", writes: "-d --out-dir -o --out-file" }),
  "markdownlint markdownlint-cli2": tool({ reads: "-c --config" }),
  "vite webpack webpack-cli webpack-dev-server tsup tsdown rolldown playwright lint-staged commitlint cspell ava knip depcruise dependency-cruise api-extractor":
    tool({ reads: "-c --config", lookup: "node", writes: "--outDir --out-dir" }),
  typedoc: tool({ reads: "--options --tsconfig", writes: "--out" }),
  cypress: tool({ reads: "-C --config-file", moves: "-P --project" }),
});
